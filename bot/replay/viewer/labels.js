// Writes text on the map where it hides no unit and no other text. All is in screen pixels.

const LABEL_HEIGHT = 14;
const CELL = 4; // of the grid that says what is taken
const ECHO_PIXELS = 110; // a minor label is left out this near to one that says the same
const DIRECTIONS = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.7, 0.7], [-0.7, 0.7], [0.7, -0.7], [-0.7, -0.7]];
const [NEAR_STEPS, FAR_STEPS] = [[0, 10, 20], [0, 10, 20, 35, 50, 70, 95, 125, 160, 200]];

class Labels {
  constructor([width, height]) {
    Object.assign(this, { width, height, columns: Math.ceil(width / CELL) + 1, wanted: [], placed: [] });
    this.taken = new Uint8Array(this.columns * (Math.ceil(height / CELL) + 1));
  }

  /** A label with a `rank` above 0 goes before lower ones, and as far off as it must, on a thread. */
  add([x, y], text, color, rank = 0) {
    if (text && x >= 0 && y >= 0 && x <= this.width && y <= this.height) this.wanted.push({ x, y, text, color, rank });
  }

  keepClear(box) {
    this.someRow(box, (start, end) => void this.taken.fill(1, start, end));
  }

  /** Whether `test` holds for any of the runs of cells that a box covers. */
  someRow([left, top, right, bottom], test) {
    const cell = (at, size) => Math.floor(clamp(at, 0, size) / CELL);
    const [first, last] = [cell(left, this.width), cell(right, this.width)];
    for (let row = cell(top, this.height); row <= cell(bottom, this.height); row++) {
      if (test(row * this.columns + first, row * this.columns + last + 1)) return true;
    }
    return false;
  }

  findRoom({ x, y, rank }, width) {
    for (const step of rank ? FAR_STEPS : NEAR_STEPS) {
      for (const [across, down] of DIRECTIONS) {
        const left = x + across * step + ((Math.sign(across) - 1) * width) / 2;
        const top = y + down * step + ((Math.sign(down) - 1) * LABEL_HEIGHT) / 2;
        const box = [left, top, left + width, top + LABEL_HEIGHT];
        const isInside = left >= 0 && top >= 0 && box[2] <= this.width && box[3] <= this.height;
        if (isInside && !this.someRow(box, (start, end) => this.taken.subarray(start, end).includes(1))) return box;
      }
    }
    return null;
  }

  draw(context) {
    Object.assign(context, { font: "11px system-ui, sans-serif", textAlign: "left", textBaseline: "middle", lineWidth: 1 });
    for (const label of this.wanted.sort((a, b) => b.rank - a.rank)) {
      const { x, y, text, color, rank } = label;
      if (!rank && this.placed.some((other) => other.text === text && Math.hypot(other.x - x, other.y - y) < ECHO_PIXELS)) continue;
      const box = this.findRoom(label, context.measureText(text).width + 6);
      if (!box) continue;
      this.keepClear(box);
      this.placed.push({ ...label, box });
      if (rank) strokeLine(context, x, y, clamp(x, box[0], box[2]), clamp(y, box[1], box[3]), `${color}70`);
      context.fillStyle = rank ? "#0b0e13e0" : "#0b0e1390";
      context.fillRect(box[0], box[1], box[2] - box[0], LABEL_HEIGHT);
      context.fillStyle = color;
      context.fillText(text, box[0] + 3, box[1] + LABEL_HEIGHT / 2 + 0.5);
    }
  }
}

function strokeLine(context, x, y, x2, y2, color) {
  context.strokeStyle = color;
  context.beginPath();
  context.moveTo(x, y);
  context.lineTo(x2, y2);
  context.stroke();
}
