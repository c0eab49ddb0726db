// The recorded game. The data element has a line for the index, then one for each chunk of frames.

const KEPT_CHUNKS = 6;
const TILE_PX = 32;

function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

async function unpack(line) {
  const stream = new Blob([fromBase64(line)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(stream).arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  const plain = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  return { plain, buffer, arraysAt: 4 + length };
}

/** The index of the last item whose key is at most `value`, or -1. */
function lastUpTo(items, value, key = (item) => item) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

class Chunk {
  constructor(game, { plain, buffer, arraysAt }) {
    Object.assign(this, plain);
    this.game = game;
    const times = this.frames.length;
    const table = new Int16Array(buffer, arraysAt, game.columns.length * this.ids.length * times);
    for (let start = 0; start < table.length; start += times) {
      for (let i = start + 1; i < start + times; i++) table[i] += table[i - 1];
    }
    const fog = new Uint8Array(buffer, arraysAt + table.byteLength);
    const tiles = game.sizeTiles[0] * game.sizeTiles[1];
    for (let i = tiles; i < fog.length; i++) fog[i] += fog[i - tiles];
    this.table = table;
    this.fogs = Array.from({ length: fog.length / tiles }, (_, i) => fog.subarray(i * tiles, (i + 1) * tiles));
  }

  /** Everything there is to show of one frame. */
  scene(number) {
    const time = Math.max(0, lastUpTo(this.frames, number, (frame) => frame.number));
    const pictures = new Map();
    for (const picture of this.pictures) {
      if (picture.frame <= number) pictures.set(picture.layer, picture);
    }
    const fog = this.fogs[Math.floor(time / this.game.fogFrames)];
    return { ...this.frames[time], units: this.units(time), pictures, fog };
  }

  units(time) {
    const { columns, flags } = this.game;
    const stride = this.ids.length * this.frames.length;
    const units = new Map();
    this.ids.forEach((id, slot) => {
      const cell = slot * this.frames.length + time;
      if (!this.table[columns.indexOf("flags") * stride + cell]) return;
      const unit = { id };
      columns.forEach((name, column) => (unit[name] = this.table[column * stride + cell]));
      flags.forEach((name, bit) => (unit[name] = Boolean((unit.flags >> bit) & 1)));
      units.set(id, unit);
    });
    return units;
  }
}

class Game {
  static async load(text) {
    const [index, ...lines] = text.trim().split("\n");
    const game = Object.assign(new Game(), (await unpack(index)).plain, { lines, chunks: new Map() });
    game.groundImage = await createImageBitmap(new Blob([fromBase64(game.ground)]));
    return game;
  }

  async scene(number) {
    const index = Math.max(0, lastUpTo(this.starts, number));
    const chunk = await this.chunk(index);
    const nearsEnd = number > chunk.frames[chunk.frames.length >> 1].number;
    if (nearsEnd && index + 1 < this.lines.length) this.chunk(index + 1);
    return chunk.scene(number);
  }

  chunk(index) {
    const chunk = this.chunks.get(index) ?? unpack(this.lines[index]).then((data) => new Chunk(this, data));
    this.chunks.delete(index); // a Map keeps its order, so the first key is the least recently used
    this.chunks.set(index, chunk);
    if (this.chunks.size > KEPT_CHUNKS) this.chunks.delete(this.chunks.keys().next().value);
    return chunk;
  }

  /** The action that holds a unit on a frame, as [frame, action, target], if one does. */
  claim(id, number) {
    const claims = this.claims[id] ?? [];
    return claims[lastUpTo(claims, number, (claim) => claim[0])];
  }

  clock(number) {
    const seconds = Math.floor((number * this.frameMs) / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
