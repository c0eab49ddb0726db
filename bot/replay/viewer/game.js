// The recorded game. Its data is a line for the atlas, one for the index, and then two for each chunk of frames.

const TILE_PX = 32;
const KEPT_CHUNKS = 6;
const [OURS, THEIRS, OTHER] = [0, 1, 2];
const [IN_SIGHT, ON_CREEP] = [1, 2]; // the bits of a tile's fog
const SAME_UNIT_PX = 56; // a true unit in sight is the seen one of its type that is this near

/** The units after `count` frames of a track, by id. page/tracks.py describes the numbers. */
function replayUnits(numbers, count, { columns, flags }) {
  const rows = new Map();
  for (let at = 0, frame = 0; frame < count; frame++) {
    for (let left = numbers[at++]; left > 0; left--) {
      const id = numbers[at++];
      const row = rows.get(id) ?? rows.set(id, new Int16Array(columns.length)).get(id);
      for (let mask = numbers[at++], column = 0; mask; mask >>= 1, column++) if (mask & 1) row[column] += numbers[at++];
    }
  }
  const units = new Map();
  for (const [id, row] of rows) {
    if (!row[0]) continue;
    const unit = { id };
    columns.forEach((name, column) => (unit[name] = row[column]));
    flags.forEach((name, bit) => (unit[name] = Boolean((unit.flags >> bit) & 1)));
    units.set(id, unit);
  }
  return units;
}

class Chunk {
  constructor(game, [plain, units, truth, fog, bullets, heat]) {
    Object.assign(this, plain, { game, units: new Int16Array(units), truth: new Int16Array(truth), flips: new Uint16Array(fog) });
    this.fogs = [];
    this.bullets = new Int16Array(bullets); // a type, an x and a y for each, frame after frame
    const tiles = game.sizeTiles[0] * game.sizeTiles[1];
    for (const picture of this.pictures) if ("gridAt" in picture) picture.grid = new Uint8Array(heat).subarray(picture.gridAt, picture.gridAt + tiles);
  }

  /** Everything there is to show of one frame. */
  scene(wanted) {
    const time = Math.max(0, lastUpTo(this.frames, wanted, (frame) => frame[0]));
    const [number, stock, stages, ticks, shots] = this.frames[time];
    const [totalMs, ...times] = ticks.map((count) => count / this.ticksPerMs);
    const stageMs = Object.fromEntries(this.stages[stages].map((stage, i) => [stage, times[i]]));
    const before = this.frames.slice(0, time).reduce((count, frame) => count + frame[4], 0);
    const bullets = Array.from({ length: shots }, (_, i) => this.bullets.subarray(3 * (before + i), 3 * (before + i + 1)));
    const pictures = new Map([["terrain", this.game.terrain]]);
    for (const picture of this.pictures) if (picture.frame <= number) pictures.set(picture.layer, picture);
    const claims = new Map();
    for (const [frame, unit, action, target] of this.claims) if (frame <= number) claims.set(unit, { action, target });
    const units = replayUnits(this.units, time + 1, this.game);
    const fog = this.fog(Math.floor(time / this.game.fogFrames));
    return { number, stock, totalMs, stageMs, bullets, pictures, claims, units, fog, unseen: this.unseen(number, units, fog) };
  }

  /** A value for each tile, column by column. */
  fog(sample) {
    if (this.fogs[sample]) return this.fogs[sample];
    const tiles = new Uint8Array(this.game.sizeTiles[0] * this.game.sizeTiles[1]);
    for (let at = 0, turn = 0; turn < 2 * (sample + 1); turn++) {
      const end = at + 2 + this.flips[at] + (this.flips[at + 1] << 16);
      let tile = 0;
      for (at += 2; at < end; at++) tiles[(tile += this.flips[at])] ^= turn % 2 ? ON_CREEP : IN_SIGHT;
    }
    return (this.fogs[sample] = tiles);
  }

  /** The enemy's true units that the bot could not see, moved on evenly between the truth's frames. */
  unseen(number, seen, fog) {
    const { game, truthFrames } = this;
    const index = lastUpTo(truthFrames, number);
    if (index < 0) return [];
    const next = index + 1 < truthFrames.length ? replayUnits(this.truth, index + 2, game) : new Map();
    const share = (number - truthFrames[index]) / (truthFrames[index + 1] - truthFrames[index]);
    const enemies = [...seen.values()].filter((unit) => unit.side === THEIRS);
    const found = [];
    for (const unit of replayUnits(this.truth, index + 1, game).values()) {
      const later = next.get(unit.id);
      if (later) for (const axis of ["x", "y"]) unit[axis] += Math.round(share * (later[axis] - unit[axis]));
      const inSight = game.fogAt(fog, unit.x, unit.y) & IN_SIGHT;
      const isSame = (other) => other.type === unit.type && Math.hypot(other.x - unit.x, other.y - unit.y) < (inSight ? SAME_UNIT_PX : 8);
      const hasJustDied = inSight && next.size && !later;
      if (!hasJustDied && !enemies.some(isSame)) found.push(Object.assign(unit, { isUnseen: true }));
    }
    return found;
  }
}

class Game {
  static async load(text) {
    const [atlas, ...lines] = text.trim().split("\n");
    const game = Object.assign(new Game(), (await unpack(atlas))[0], { lines: [], chunks: new Map(), logs: [] });
    game.sizePx = game.sizeTiles.map((tiles) => tiles * TILE_PX);
    game.groundImage = await createImageBitmap(new Blob([fromBase64(game.ground)]));
    await game.extend(lines, 0);
    return game;
  }

  /** Takes in a new index, and the chunks from number `first` on. */
  async extend([index, ...lines], first) {
    Object.assign(this, (await unpack(index))[0]);
    this.lines = [...this.lines.slice(0, 2 * first), ...lines];
    this.logs.length = first;
    this.chunks.delete(first);
  }

  get lastFrame() {
    return this.frameCount - 1;
  }

  async scene(number) {
    const index = Math.max(0, lastUpTo(this.starts, number));
    const chunk = await this.chunk(index);
    const nearsEnd = number > chunk.frames[chunk.frames.length >> 1][0];
    if (nearsEnd && index + 1 < this.starts.length) setTimeout(() => this.chunk(index + 1));
    return chunk.scene(number);
  }

  chunk(index) {
    const chunk = this.chunks.get(index) ?? unpack(this.lines[2 * index]).then((parts) => new Chunk(this, parts));
    this.chunks.delete(index); // a Map keeps its order, so the first key is the least recently used
    this.chunks.set(index, chunk);
    if (this.chunks.size > KEPT_CHUNKS) this.chunks.delete(this.chunks.keys().next().value);
    return chunk;
  }

  /** Every action that claimed a unit and every command that it was sent, in order. */
  async history(id) {
    const logs = await Promise.all(this.starts.map((_, index) => (this.logs[index] ??= unpack(this.lines[2 * index + 1]))));
    const entries = logs.flatMap(([log]) => log.filter((entry) => entry[0] === id));
    return entries.map(([, frame, kind, text, target]) => ({ frame, kind, text, target }));
  }

  /** What a unit is doing: the action that holds it, or for a free worker what its order says. */
  job(unit, scene) {
    const claim = unit.isUnseen ? null : scene.claims.get(unit.id);
    if (claim?.action) return { action: spaced(claim.action), target: claim.target };
    const action = this.types[unit.type].isWorker && this.workerJobs[unit.order];
    return action ? { action, target: action === "fighting" && !unit.isUnseen ? unit.target : -1 } : null;
  }

  /** Such as "dragoon #87", whether or not the unit is in the scene. */
  unitName(id, scene) {
    const type = scene.units.get(id)?.type ?? this.lives[id]?.[0];
    return `${this.types[type]?.name ?? "unit"} #${id}`;
  }

  fogAt(fog, x, y) {
    return fog[Math.floor(x / TILE_PX) * this.sizeTiles[1] + Math.floor(y / TILE_PX)];
  }

  colorOf(unit) {
    return unit.isUnseen ? TRUTH_COLOR : (this.types[unit.type].color ?? this.colors.sides[unit.side]);
  }
}

const TRUTH_COLOR = themeColor("truth");
