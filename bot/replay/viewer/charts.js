// Lines over the game's time, with axes, a mark at the frame on show, and figures under the pointer.

const MARGIN = { left: 38, right: 8, top: 5, bottom: 15 }; // page.css sets the scrubber in by the same
const TICK_SECONDS = [5, 10, 15, 30, 60, 120, 300, 600, 1200, 3600];
const SNAP_PIXELS = 6;

/** The least round number from `value` up whose half is round too. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return [1, 2, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= Math.max(value, 2));
}

/** A line is {name, color, frames, values}, and may be `dashed`. */
class Plot {
  constructor({ format = figure, top = null, isBalance = false } = {}) {
    Object.assign(this, { format, fixedTop: top, isBalance, svg: svgElement("svg", { class: "plot" }), lines: [] });
    this.now = svgElement("line", { class: "now" });
    this.pointer = svgElement("line", { class: "pointer", visibility: "hidden" });
    new ResizeObserver(() => this.draw()).observe(this.svg);
  }

  set(lines, lastFrame) {
    Object.assign(this, { lines, lastFrame: Math.max(lastFrame, 1) });
    this.draw();
  }

  x(frame) {
    return MARGIN.left + (frame / this.lastFrame) * (this.width - MARGIN.left - MARGIN.right);
  }

  y(value) {
    return MARGIN.top + (1 - value / this.top) * (this.height - MARGIN.top - MARGIN.bottom);
  }

  frameAt(clientX) {
    const share = (clientX - this.svg.getBoundingClientRect().left - MARGIN.left) / (this.x(this.lastFrame) - MARGIN.left);
    return Math.round(clamp(share, 0, 1) * this.lastFrame);
  }

  valueOf(line, frame) {
    return line.values[Math.max(0, lastUpTo(line.frames, frame))];
  }

  draw() {
    [this.width, this.height] = [this.svg.clientWidth, this.svg.clientHeight];
    if (!this.width || !this.lines.length) return;
    this.top = this.fixedTop ?? roundUp(Math.max(...this.lines.map((line) => line.values.reduce((a, b) => Math.max(a, b), 0))));
    this.svg.replaceChildren(...this.axes(), ...this.lines.flatMap((line) => this.curve(line)), this.pointer, this.now);
    this.show(this.frame ?? 0);
  }

  axes() {
    const [left, right, bottom] = [this.x(0), this.x(this.lastFrame), this.y(0)];
    const parts = [0, this.top / 2, this.top].flatMap((value) => [
      svgElement("line", { class: "grid", x1: left, x2: right, y1: this.y(value), y2: this.y(value) }),
      svgElement("text", { class: "scale", x: left - 4, y: this.y(value) + 3, "text-anchor": "end" }, value >= 10_000 ? `${value / 1000}k` : this.format(value)),
    ]);
    const steps = TICK_SECONDS.map((seconds) => (seconds * 1000) / FRAME_MS);
    const step = steps.find((frames) => this.x(frames) - left >= 46) ?? steps.at(-1);
    for (let frame = 0; this.x(frame) < this.width - 14; frame += step) {
      parts.push(svgElement("line", { class: "grid", x1: this.x(frame), x2: this.x(frame), y1: bottom, y2: bottom + 3 }));
      parts.push(svgElement("text", { class: "time", x: this.x(frame), y: bottom + 12, "text-anchor": "middle" }, clock(frame + 1)));
    }
    return parts;
  }

  /** A balance is filled in our colour above its middle, and in theirs below. */
  curve({ frames, values, color, dashed }) {
    const points = (limit) => frames.map((frame, i) => `${this.x(frame).toFixed(1)},${this.y(limit(values[i])).toFixed(1)}`).join(" ");
    const stroke = { fill: "none", stroke: color, "stroke-width": 1.5, "stroke-linejoin": "round", "stroke-dasharray": dashed ? "3 3" : "none" };
    const line = svgElement("polyline", { points: points((value) => value), ...stroke });
    if (!this.isBalance) return [line];
    const middle = this.top / 2;
    const [start, end] = [frames[0], frames.at(-1)].map((frame) => `${this.x(frame)},${this.y(middle)}`);
    const area = (limit, fill) => svgElement("polygon", { points: `${start} ${points((value) => limit(value, middle))} ${end}`, fill, opacity: 0.55 });
    return [area(Math.max, "var(--ours)"), area(Math.min, "var(--theirs)"), line];
  }

  show(frame) {
    this.frame = frame;
    if (this.width) this.place(this.now, frame);
  }

  place(line, frame) {
    for (const [key, value] of Object.entries({ x1: this.x(frame), x2: this.x(frame), y1: 0, y2: this.y(0) })) line.setAttribute(key, value);
  }

  /** Gives the figures at the frame that `pick` finds under the pointer, while that is over `surface`. */
  explain(surface, pick = (event) => this.frameAt(event.clientX)) {
    surface.onpointermove = (event) => {
      const frame = pick(event);
      this.place(this.pointer, frame);
      this.pointer.setAttribute("visibility", "visible");
      showTip(event, [moment(frame), ...this.lines.map((line) => `${line.name}: ${this.format(this.valueOf(line, frame))}`)].join("\n"));
    };
    surface.onpointerleave = () => {
      this.pointer.setAttribute("visibility", "hidden");
      showTip(null);
    };
  }
}

/** A plot under a caption that gives its figures at the frame on show. With `snaps`, the pointer finds peaks. */
class Chart {
  constructor({ title, unit, linesOf, snaps = false }, onSeek) {
    Object.assign(this, { linesOf, snaps, plot: new Plot(), keys: element("div.keys") });
    const caption = element("figcaption", {}, element("b", {}, title), element("span.dim", {}, ` ${unit}`), this.keys);
    this.figure = element("figure.chart", { "data-chart": title }, caption, this.plot.svg);
    this.plot.explain(this.plot.svg, (event) => this.pick(event));
    this.plot.svg.onclick = (event) => onSeek(this.pick(event), this);
  }

  pick({ clientX }) {
    const { plot } = this;
    if (!this.snaps) return plot.frameAt(clientX);
    const { frames, values } = plot.lines[0];
    const [first, last] = [-SNAP_PIXELS, SNAP_PIXELS].map((off) => Math.max(0, lastUpTo(frames, plot.frameAt(clientX + off))));
    return frames[values.indexOf(Math.max(...values.slice(first, last + 1)), first)];
  }

  set(game) {
    const lines = this.linesOf(game).filter((line) => line.values?.length);
    this.figure.hidden = !lines.length;
    this.plot.set(lines, game.lastFrame);
  }

  /** The timing's lines hold only each second's worst and mean, so its caption reads the frame itself. */
  show(scene) {
    this.plot.show(scene.number);
    const keys = this.plot.lines.map((line) => [line.color, this.snaps ? line.name : `${line.name} ${figure(this.plot.valueOf(line, scene.number))}`]);
    if (this.snaps) keys.push(["#ffffff", `this frame ${scene.totalMs.toFixed(2)}`]);
    refill(this.keys, keys, () => keys.map(([color, text]) => element("span", {}, swatch(color), text)));
  }
}

function sidesLines(game, field) {
  const line = (name, color, forces) => ({ name, color: `var(--${color})`, frames: game.frames, values: forces?.[field] });
  return [line("ours", "ours", game.ours), line("theirs in truth", "truth", game.truth), line(game.hasFog ? "theirs as seen" : "theirs", "theirs", game.seen)];
}

function stockLine(game, name, color, read, dashed = false) {
  return { name, color, dashed, frames: game.frames, values: game.stock.map(read) };
}

const CHARTS = [
  { title: "Army", unit: "in minerals plus gas", linesOf: (game) => sidesLines(game, "army_value") },
  { title: "Workers", unit: "alive", linesOf: (game) => sidesLines(game, "workers") },
  {
    title: "Bank",
    unit: "unspent",
    linesOf: (game) => [stockLine(game, "minerals", "#6fd6d6", (stock) => stock[0]), stockLine(game, "gas", "#58b368", (stock) => stock[1])],
  },
  {
    title: "Supply",
    unit: "as the game shows it",
    linesOf: (game) => [
      stockLine(game, "used", "var(--ours)", (stock) => Math.ceil(stock[2] / 2)),
      stockLine(game, "limit", "var(--dim)", (stock) => stock[3] >> 1, true),
    ],
  },
  {
    title: "Frame time",
    unit: "in ms, after start-up",
    snaps: true,
    linesOf: ({ times: { frames, worst, mean } }) => [
      { name: "worst of a second", color: "var(--note)", frames, values: worst },
      { name: "mean", color: "var(--dim)", frames, values: mean },
    ],
  },
];
