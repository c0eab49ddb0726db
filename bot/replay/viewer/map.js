// Draws one scene. The ground and the layers' shapes are in map pixels; units and text are in screen pixels.

const DETAIL_ZOOM = 0.4; // bars and minor labels appear from here
const LEAST_ICON_PIXELS = 9;
const POINTER_PIXELS = 10;
const DEATH_FRAMES = 96; // for which a death leaves a cross
const MARKS = { shields: "#7fc4ff", hp: "#5ee05e", hurt: "#f5c542", dying: "#ff5a52", aim: "#f5e356", storm: "#9fd0ff", creep: "#7a3d8f" };
const LABEL_RANKS = { fights: 4, squads: 3, bot: 2, search: 1 };

class MapView {
  constructor(canvas, game) {
    Object.assign(this, { canvas, game, camera: new Camera(canvas, game.sizePx), tileImages: new WeakMap(), bodies: [] });
  }

  /** The nearest unit that is at a place, or almost. */
  unitAt([x, y]) {
    const distance = (unit) => Math.hypot(unit.x - x, unit.y - y);
    const reach = (unit) => Math.max(POINTER_PIXELS / this.camera.zoom, ...this.game.types[unit.type].edges);
    return this.bodies.filter((unit) => distance(unit) <= reach(unit)).sort((a, b) => distance(a) - distance(b))[0];
  }

  draw(scene, layers, selected) {
    const { camera, game } = this;
    const context = (this.context = sizedContext(this.canvas));
    const pictures = [...scene.pictures.values()].filter((picture) => layers.has(picture.layer));
    this.labels = new Labels(camera.screen);
    context.save();
    context.translate(...camera.toScreen(0, 0));
    context.scale(camera.zoom, camera.zoom);
    context.lineWidth = 1.25 / camera.zoom;
    this.drawGround(scene, pictures, layers.has("fog"));
    for (const picture of pictures) this.drawShapes(picture);
    context.restore();

    this.bodies = this.bodiesOf(scene, layers.has("truth"));
    const shown = this.bodies.filter((unit) => camera.shows(unit.x, unit.y, 80));
    this.drawDeaths(scene.number);
    if (layers.has("actions")) for (const unit of shown) this.drawJob(unit, scene);
    for (const unit of shown) game.types[unit.type].isBuilding ? this.drawBuilding(unit) : this.drawUnit(unit);
    if (camera.zoom >= DETAIL_ZOOM) for (const unit of shown) this.drawBars(unit);
    this.drawBullets(scene.bullets);
    if (scene.units.has(selected)) this.drawSelection(scene.units.get(selected));
    this.labels.draw(context);
  }

  /** What stands on the map, the lowest first. Resources in the fog are as they were on frame 0. */
  bodiesOf(scene, withTruth) {
    const { game } = this;
    const neutrals = game.neutrals
      .filter(([, x, y]) => game.hasFog && !(game.fogAt(scene.fog, x, y) & IN_SIGHT))
      .map(([type, x, y]) => ({ type, x, y, side: OTHER, completed: true, facing: 0, isRemembered: true }));
    const isOnMap = (unit) => unit.transport < 0 && (unit.completed || game.types[unit.type].isBuilding || /egg|cocoon/.test(game.types[unit.type].key));
    const height = (unit) => 2 * (game.types[unit.type].flies || unit.lifted) - game.types[unit.type].isBuilding;
    const units = [...(withTruth ? scene.unseen : []), ...scene.units.values()].filter(isOnMap);
    return [...neutrals, ...units.sort((a, b) => height(a) - height(b))];
  }

  drawGround(scene, pictures, withFog) {
    const { context, game } = this;
    context.drawImage(game.groundImage, 0, 0, ...game.sizePx);
    if (withFog) context.drawImage(this.fogImage(scene.fog), 0, 0, ...game.sizePx);
    for (const picture of pictures.filter((picture) => picture.grid)) {
      const color = game.colors.heat[picture.layer] ?? "#ffffff";
      const image = this.tileImage(picture.grid, (level) => rgba(color, level * 0.55));
      context.drawImage(image, 0, 0, ...game.sizePx);
    }
  }

  fogImage(fog) {
    const shade = (tile) => (tile & ON_CREEP ? rgba(MARKS.creep, 90) : rgba("#05070a", tile & IN_SIGHT || !this.game.hasFog ? 0 : 110));
    return this.tileImage(fog, shade);
  }

  /** A pixel for each tile, coloured by its value. The image is made once for each array. */
  tileImage(values, toRgba) {
    if (!this.tileImages.has(values)) {
      const [width, height] = this.game.sizeTiles;
      const colors = new Uint32Array(Uint8ClampedArray.from(Array.from({ length: 256 }, (_, value) => toRgba(value)).flat()).buffer);
      const image = new ImageData(width, height);
      const pixels = new Uint32Array(image.data.buffer);
      values.forEach((value, tile) => (pixels[(tile % height) * width + Math.floor(tile / height)] = colors[value]));
      const canvas = new OffscreenCanvas(width, height);
      canvas.getContext("2d").putImageData(image, 0, 0);
      this.tileImages.set(values, canvas);
    }
    return this.tileImages.get(values);
  }

  drawShapes({ layer, shapes }) {
    const paths = new Map();
    const rank = LABEL_RANKS[layer] ?? 0;
    for (const [kind, x, y, x2, y2, index, text] of shapes) {
      const color = this.game.colors.shapes[index] ?? "#ffffff";
      const path = paths.get(color) ?? paths.set(color, new Path2D()).get(color);
      path.moveTo(kind === "circle" ? x + Math.abs(x2) : x, y);
      if (kind === "line") path.lineTo(x2, y2);
      else if (kind === "box") path.rect(x, y, x2 - x, y2 - y);
      else if (kind === "circle") path.arc(x, y, Math.abs(x2), 0, 2 * Math.PI);
      else if (rank || layer === "terrain" || this.camera.zoom >= DETAIL_ZOOM) this.labels.add(this.camera.toScreen(x, y), spaced(text), color, rank);
    }
    for (const [color, path] of paths) {
      this.context.strokeStyle = `${color}b0`;
      this.context.stroke(path);
    }
  }

  /** A unit's left, top, right and bottom on the screen. */
  boxOf(unit) {
    const { edges, isBuilding } = this.game.types[unit.type];
    const [left, up, right, down] = edges;
    if (isBuilding) return [...this.camera.toScreen(unit.x - left, unit.y - up), ...this.camera.toScreen(unit.x + right, unit.y + down)];
    const [x, y] = this.camera.toScreen(unit.x, unit.y);
    const half = Math.max(LEAST_ICON_PIXELS, (Math.max(left + right, up + down) + 9) * this.camera.zoom) / 2;
    return [x - half, y - half, x + half, y + half];
  }

  drawBuilding(unit) {
    const { context, game } = this;
    const [type, color] = [game.types[unit.type], game.colorOf(unit)];
    const [left, top, right, bottom] = this.boxOf(unit);
    const [width, height] = [right - left, bottom - top];
    const hasName = unit.side !== OTHER && height > 34;
    const size = Math.min(width, height - 11 * hasName) * (type.color ? 1.1 : 0.8);
    context.globalAlpha = unit.isRemembered ? 0.5 : unit.completed ? 1 : 0.6;
    if (!type.color || size < LEAST_ICON_PIXELS) {
      Object.assign(context, { fillStyle: color + (size < LEAST_ICON_PIXELS ? "a0" : "38"), strokeStyle: unit.lifted ? "#ffffff" : color, lineWidth: 1 });
      context.setLineDash(unit.completed ? [] : [3, 3]);
      context.beginPath();
      context.roundRect(left, top, width, height, height / 8);
      context.fill();
      context.stroke();
      context.setLineDash([]);
    }
    if (size >= LEAST_ICON_PIXELS && ICONS.has(type.key)) {
      context.drawImage(sprite(type.key, color, size * devicePixelRatio), left + (width - size) / 2, top + (height - 11 * hasName - size) / 2, size, size);
    }
    if (hasName) {
      Object.assign(context, { font: "10px system-ui, sans-serif", textAlign: "center", textBaseline: "bottom", fillStyle: "#e3e8f0" });
      context.fillText(context.measureText(type.name).width < width - 4 ? type.name : type.label, left + width / 2, bottom - 1);
    }
    context.globalAlpha = 1;
    if (unit.side !== OTHER) this.labels.keepClear([left, top, right, bottom]);
  }

  drawUnit(unit) {
    const { context, game } = this;
    const [type, color, box] = [game.types[unit.type], game.colorOf(unit), this.boxOf(unit)];
    const size = box[2] - box[0];
    context.save();
    context.translate(box[0] + size / 2, box[1] + size / 2);
    if (type.isSpell) {
      context.fillStyle = `${color}30`;
      context.beginPath();
      context.arc(0, 0, size / 2, 0, 2 * Math.PI);
      context.fill();
    } else {
      const outline = unit.disabled ? MARKS.storm : type.flies ? "#ffffff" : INK;
      context.globalAlpha = unit.cloaked || unit.burrowed || unit.fake || unit.isRemembered ? 0.45 : unit.isUnseen ? 0.8 : 1;
      context.rotate((unit.facing / game.facings + 0.25) * 2 * Math.PI);
      context.drawImage(sprite(type.key, color, size * devicePixelRatio, outline), -size / 2, -size / 2, size, size);
      this.labels.keepClear(box);
    }
    context.restore();
  }

  /** Shields above hit points, on a unit that lacks some of either. */
  drawBars(unit) {
    const type = this.game.types[unit.type];
    const isHurt = unit.hp < type.hp || unit.shields < type.shields;
    if (unit.side === OTHER || !unit.hp || !isHurt || type.isSpell) return;
    const [left, top, right] = this.boxOf(unit);
    const health = unit.hp / type.hp;
    const bars = [[health, health > 2 / 3 ? MARKS.hp : health > 1 / 3 ? MARKS.hurt : MARKS.dying]];
    if (type.shields) bars.push([unit.shields / type.shields, MARKS.shields]);
    const [x, width] = [Math.round(left + 1), Math.round(right - left - 2)];
    bars.forEach(([share, color], row) => {
      const y = Math.round(top) - 3 - 3 * row;
      this.context.fillStyle = INK;
      this.context.fillRect(x - 1, y - 1, width + 2, 4);
      this.context.fillStyle = color;
      this.context.fillRect(x, y, width * Math.min(share, 1), 2);
    });
    this.labels.keepClear([left, top - 7, right, top]);
  }

  drawJob(unit, scene) {
    const { camera, game } = this;
    const job = (unit.side === OURS || !game.hasFog) && game.job(unit, scene);
    if (!job || camera.zoom < DETAIL_ZOOM) return;
    const [target, [left, , right, bottom]] = [scene.units.get(job.target), this.boxOf(unit)];
    this.context.lineWidth = 1;
    if (target) strokeLine(this.context, ...camera.toScreen(unit.x, unit.y), ...camera.toScreen(target.x, target.y), `${MARKS.aim}60`);
    this.labels.add([(left + right) / 2, bottom], job.action, unit.side === OURS ? "#bfe0ff" : "#ffc4c0");
  }

  drawDeaths(number) {
    const { context, game } = this;
    const last = lastUpTo(game.deaths, number, (death) => death[0]);
    for (let index = last; index >= 0 && game.deaths[index][0] > number - DEATH_FRAMES; index--) {
      const [frame, side, , mapX, mapY] = game.deaths[index];
      const [x, y] = this.camera.toScreen(mapX, mapY);
      const arm = Math.max(3, 7 * this.camera.zoom);
      Object.assign(context, { globalAlpha: 1 - (number - frame) / DEATH_FRAMES, lineWidth: 2 });
      for (const slope of [-arm, arm]) strokeLine(context, x - arm, y - slope, x + arm, y + slope, game.colors.sides[side]);
    }
    context.globalAlpha = 1;
  }

  drawBullets(bullets) {
    for (const [type, mapX, mapY] of bullets) {
      const isStorm = type === this.game.storm;
      const [[x, y], half] = [this.camera.toScreen(mapX, mapY), (isStorm ? 48 : 2) * this.camera.zoom];
      this.context.fillStyle = isStorm ? `${MARKS.storm}60` : "#ffffff";
      this.context.fillRect(x - half, y - half, 2 * half, 2 * half);
    }
  }

  drawSelection(unit) {
    const [left, top, right, bottom] = this.boxOf(unit);
    Object.assign(this.context, { lineWidth: 2, strokeStyle: "#ffffff" });
    this.context.beginPath();
    this.context.arc((left + right) / 2, (top + bottom) / 2, Math.hypot(right - left, bottom - top) / 2 + 1, 0, 2 * Math.PI);
    this.context.stroke();
  }
}

function rgba(color, alpha) {
  const number = parseInt(color.slice(1), 16);
  return [number >> 16, (number >> 8) & 255, number & 255, alpha];
}
