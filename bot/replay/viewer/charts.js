// The charts, and the marks above the scrubber. They are drawn once; only their cursors move.

const [BLUE, RED, GREY, CYAN, GREEN] = ["#4da3ff", "#ff5a52", "#8d97a8", "#6fd6d6", "#58b368"];
const CHARTS = {
  Economy: [["supplyLimit", "limit", GREY], ["supply", "supply", "#ffffff"], ["workers", "workers", BLUE], ["enemyWorkers", "theirs", RED]],
  Bank: [["minerals", "minerals", CYAN], ["gas", "gas", GREEN]],
  "Army value": [["army", "ours", BLUE], ["enemyArmy", "theirs, as seen", RED]],
  "Frame time, ms": [["worstMs", "worst", "#ff9f38"], ["meanMs", "mean", "#ffffff"]],
};
const KIND_COLORS = new Map(Object.entries({
  battle: "#f5e356", loss: RED, error: "#ff4de1", slow: "#ff9f38", strategy: BLUE, intel: CYAN, supply: GREEN,
}));
const MARKED_KINDS = ["loss", "battle", "slow", "error"];

/** An element with some properties. Strings among its children become text, never markup. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function frameUnder(event, game) {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  return Math.round(((event.clientX - left) / width) * (game.frameCount - 1));
}

class Chart {
  constructor(title, lines, game, seek) {
    Object.assign(this, { lines, game });
    this.canvas = element("canvas");
    this.cursor = element("div", { className: "cursor" });
    this.values = lines.map(([, , color]) => element("span", { style: `color: ${color}` }));
    const onclick = (event) => seek(frameUnder(event, game));
    const plot = element("div", { className: "plot", onclick }, this.canvas, this.cursor);
    this.figure = element("figure", {}, element("figcaption", {}, element("b", {}, title), ...this.values), plot);
  }

  draw() {
    const { series, frameCount } = this.game;
    const context = sizedContext(this.canvas);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    // The first two samples hold the start-up, which would flatten the frame times.
    const peak = Math.max(1, ...this.lines.map(([key]) => series[key].slice(2).reduce((a, b) => Math.max(a, b), 0)));
    for (const [key, , color] of this.lines) {
      context.strokeStyle = color;
      context.beginPath();
      series[key].forEach((value, i) => {
        context.lineTo((series.frame[i] / frameCount) * width, height - 1 - (value / peak) * (height - 4));
      });
      context.stroke();
    }
    context.fillStyle = GREY;
    context.fillText(String(peak), 4, 11);
  }

  show(number) {
    const sample = Math.max(0, lastUpTo(this.game.series.frame, number));
    this.cursor.style.left = `${(100 * number) / this.game.frameCount}%`;
    this.lines.forEach(([key, label], i) => (this.values[i].textContent = `${label} ${this.game.series[key][sample]}`));
  }
}

function drawMarks(canvas, game) {
  const context = sizedContext(canvas);
  MARKED_KINDS.forEach((marked, rank) => {
    context.fillStyle = KIND_COLORS.get(marked);
    for (const [frame] of game.events.filter(([, kind]) => kind === marked)) {
      context.fillRect((frame / game.frameCount) * canvas.clientWidth - 1, rank % 2 ? 0 : 7, 2, 7);
    }
  });
}

function nearestMark(game, number) {
  const marked = game.events.filter(([, kind]) => MARKED_KINDS.includes(kind));
  return marked.sort((a, b) => Math.abs(a[0] - number) - Math.abs(b[0] - number))[0];
}
