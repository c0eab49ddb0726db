// The map: its camera, and the drawing of one scene. Drawing is in map pixels.

const DETAIL_ZOOM = 0.6; // labels and health bars appear from here
const JUMP_ZOOM = 0.9;
const [LEAST_ZOOM, MOST_ZOOM] = [0.04, 6];
const CLICK_REACH = 12; // screen pixels
const OTHER_SIDE = 2;

/** Matches a canvas to its size on the screen, and returns a context that draws in CSS pixels. */
function sizedContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

class MapView {
  constructor(canvas, game, { onMove, onPick }) {
    Object.assign(this, { canvas, game, onMove, onPick });
    this.sizePx = game.sizeTiles.map((tiles) => tiles * TILE_PX);
    this.tileImages = new WeakMap();
    this.fit();
    this.listen();
  }

  fit() {
    this.center = this.sizePx.map((size) => size / 2);
    this.zoom = Math.min(this.canvas.clientWidth / this.sizePx[0], this.canvas.clientHeight / this.sizePx[1]);
  }

  jumpTo(place) {
    this.center = [...place];
    this.zoom = Math.max(this.zoom, JUMP_ZOOM);
  }

  toScreen(x, y) {
    return [
      (x - this.center[0]) * this.zoom + this.canvas.clientWidth / 2,
      (y - this.center[1]) * this.zoom + this.canvas.clientHeight / 2,
    ];
  }

  toMap({ offsetX, offsetY }) {
    const [left, top] = this.toScreen(0, 0);
    return [(offsetX - left) / this.zoom, (offsetY - top) / this.zoom];
  }

  /** Moves the camera so that a place on the map lies under the pointer. */
  pin(place, event) {
    const under = this.toMap(event);
    this.center = this.center.map((at, axis) => at + place[axis] - under[axis]);
    this.onMove();
  }

  listen() {
    let grip = null;
    this.canvas.onpointerdown = (event) => {
      grip = { place: this.toMap(event), x: event.offsetX, y: event.offsetY, dragged: false };
      this.canvas.setPointerCapture(event.pointerId);
    };
    this.canvas.onpointermove = (event) => {
      if (grip) grip.dragged ||= Math.hypot(event.offsetX - grip.x, event.offsetY - grip.y) > 3;
      if (grip?.dragged) this.pin(grip.place, event);
      else this.canvas.title = this.toMap(event).map(Math.round).join(",");
    };
    this.canvas.onpointerup = (event) => {
      if (grip && !grip.dragged) this.onPick(this.unitAt(...this.toMap(event)));
      grip = null;
    };
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      const place = this.toMap(event);
      this.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, this.zoom * Math.exp(-event.deltaY / 400)));
      this.pin(place, event);
    };
  }

  /** The id of the nearest unit that is under the pointer, or almost. */
  unitAt(x, y) {
    const distance = (unit) => Math.hypot(unit.x - x, unit.y - y);
    const reach = (unit) => Math.max(CLICK_REACH / this.zoom, ...this.game.types[unit.type].edges);
    const near = this.bodies.filter((unit) => distance(unit) <= reach(unit));
    return near.sort((a, b) => distance(a) - distance(b))[0]?.id ?? null;
  }

  draw(scene, layers, selected) {
    const context = (this.context = sizedContext(this.canvas));
    const pictures = [...scene.pictures.values()].filter((picture) => layers.has(picture.layer));
    this.labels = [];
    context.save();
    context.translate(...this.toScreen(0, 0));
    context.scale(this.zoom, this.zoom);
    context.lineWidth = 1 / this.zoom;
    this.drawGround(scene, pictures, layers.has("fog"));
    this.drawUnits(scene, layers);
    for (const picture of pictures) this.drawShapes(picture.shapes);
    this.drawBullets(scene.bullets);
    if (scene.units.has(selected)) this.drawSelection(scene.units.get(selected));
    context.restore();
    this.drawLabels();
  }

  drawGround(scene, pictures, withFog) {
    const { context, game } = this;
    context.imageSmoothingEnabled = this.zoom < 1 / 8;
    context.drawImage(game.groundImage, 0, 0, ...this.sizePx);
    const shade = (tile) => (tile & 2 ? [122, 61, 143, 80] : [0, 0, 0, tile & 1 || !game.hasFog ? 0 : 90]);
    if (withFog) this.drawTiles(scene.fog, () => scene.fog, shade);
    for (const picture of pictures.filter((picture) => picture.grid)) {
      const color = parseInt((game.colors.heat[picture.layer] ?? "#ffffff").slice(1), 16);
      const heat = (level) => [color >> 16, (color >> 8) & 255, color & 255, level * 0.55];
      this.drawTiles(picture, () => fromBase64(picture.grid), heat);
    }
    for (const [type, x, y] of game.neutrals) {
      const inSight = scene.fog[Math.floor(y / TILE_PX) * game.sizeTiles[0] + Math.floor(x / TILE_PX)] & 1;
      if (!inSight && game.hasFog) this.drawBody({ type, x, y, side: OTHER_SIDE, completed: false });
    }
  }

  /** Tints each tile by its value. The image is made once for each `owner`. */
  drawTiles(owner, values, toRgba) {
    if (!this.tileImages.has(owner)) {
      const colors = new Uint32Array(Uint8ClampedArray.from(Array.from({ length: 256 }, (_, value) => toRgba(value)).flat()).buffer);
      const image = new ImageData(...this.game.sizeTiles);
      const pixels = new Uint32Array(image.data.buffer);
      values().forEach((value, tile) => (pixels[tile] = colors[value]));
      const canvas = new OffscreenCanvas(...this.game.sizeTiles);
      canvas.getContext("2d").putImageData(image, 0, 0);
      this.tileImages.set(owner, canvas);
    }
    this.context.drawImage(this.tileImages.get(owner), 0, 0, ...this.sizePx);
  }

  drawUnits(scene, layers) {
    const { game } = this;
    const height = (unit) => 2 * game.types[unit.type].flies - game.types[unit.type].square;
    const isOnMap = (unit) => unit.transport < 0 && (unit.completed || game.types[unit.type].square);
    this.bodies = [...scene.units.values()].filter(isOnMap).sort((a, b) => height(a) - height(b));
    for (const unit of this.bodies) this.drawBody(unit);
    for (const unit of this.bodies.filter((unit) => unit.side !== OTHER_SIDE)) {
      const [, action, targetId] = (layers.has("actions") && game.claim(unit.id, scene.number)) || [];
      const target = scene.units.get(targetId);
      if (target) this.drawLine(unit.x, unit.y, target.x, target.y, "#f5e35680");
      if (this.zoom < DETAIL_ZOOM) continue;
      const { label, edges } = game.types[unit.type];
      const text = [layers.has("labels") && label, action].filter(Boolean).join(" ");
      if (text) this.labels.push([unit.x, unit.y + edges[3], text, unit.side ? "#ffc4c0" : "#bfe0ff"]);
      this.drawHealth(unit);
    }
  }

  drawBody(unit) {
    const { context } = this;
    const type = this.game.types[unit.type];
    const [left, up, right, down] = type.edges;
    const color = type.color ?? this.game.colors.sides[unit.side];
    const faint = !unit.completed || unit.cloaked || unit.burrowed || type.spell;
    context.beginPath();
    if (type.square) context.rect(unit.x - left, unit.y - up, left + right, up + down);
    else context.ellipse(unit.x, unit.y, (left + right) / 2, (up + down) / 2, 0, 0, 2 * Math.PI);
    context.fillStyle = color + (faint ? "30" : type.square ? "80" : "ff");
    context.strokeStyle = type.flies ? "#ffffff" : color + (faint ? "90" : "ff");
    context.fill();
    context.stroke();
  }

  drawHealth(unit) {
    const { edges, health } = this.game.types[unit.type];
    const share = (unit.hp + unit.shields) / health;
    if (!(share > 0 && share < 1)) return;
    const [x, y, width] = [unit.x - edges[0], unit.y - edges[1] - 5, edges[0] + edges[2]];
    this.context.fillStyle = "#501010";
    this.context.fillRect(x, y, width, 3);
    this.context.fillStyle = "#5ee05e";
    this.context.fillRect(x, y, width * share, 3);
  }

  drawBullets(bullets) {
    for (const [type, x, y] of bullets) {
      const isStorm = type === this.game.storm;
      const half = isStorm ? 48 : 2;
      this.context.fillStyle = isStorm ? "#9fd0ff60" : "#ffffff";
      this.context.fillRect(x - half, y - half, 2 * half, 2 * half);
    }
  }

  drawSelection(unit) {
    const radius = Math.max(...this.game.types[unit.type].edges) + 6 / this.zoom;
    this.context.lineWidth *= 2;
    this.context.strokeStyle = "#ffffff";
    this.context.beginPath();
    this.context.arc(unit.x, unit.y, radius, 0, 2 * Math.PI);
    this.context.stroke();
  }

  drawLine(x, y, x2, y2, color) {
    this.context.strokeStyle = color;
    this.context.beginPath();
    this.context.moveTo(x, y);
    this.context.lineTo(x2, y2);
    this.context.stroke();
  }

  drawShapes(shapes) {
    const paths = new Map();
    for (const [kind, x, y, x2, y2, index, text] of shapes) {
      const color = this.game.colors.shapes[index] ?? "#ffffff";
      const path = paths.get(color) ?? paths.set(color, new Path2D()).get(color);
      path.moveTo(kind === "circle" ? x + Math.abs(x2) : x, y);
      if (kind === "line") path.lineTo(x2, y2);
      else if (kind === "box") path.rect(x, y, x2 - x, y2 - y);
      else if (kind === "circle") path.arc(x, y, Math.abs(x2), 0, 2 * Math.PI);
      else if (kind === "text") this.labels.push([x, y, text, color]);
    }
    for (const [color, path] of paths) {
      this.context.strokeStyle = color;
      this.context.stroke(path);
    }
  }

  /** Writes each label that is on the screen and covers no earlier one. */
  drawLabels() {
    const { context, canvas } = this;
    const taken = [];
    Object.assign(context, { font: "11px sans-serif", textAlign: "center", textBaseline: "top" });
    for (const [mapX, mapY, text, color] of this.labels) {
      const [x, y] = this.toScreen(mapX, mapY);
      if (x < 0 || y < 0 || x > canvas.clientWidth || y > canvas.clientHeight) continue;
      const half = context.measureText(text).width / 2;
      if (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 12)) continue;
      taken.push({ x, y, half });
      context.fillStyle = "#00000080";
      context.fillRect(x - half - 1, y, 2 * half + 2, 12);
      context.fillStyle = color;
      context.fillText(text, x, y + 1);
    }
  }
}
