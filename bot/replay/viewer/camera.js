// Which part of the map is on show, and the pointer that moves it.

const [JUMP_SPAN_PX, MOST_ZOOM] = [760, 6]; // a jump shows at most this much of the map from top to bottom
const DRAG_PIXELS = 3;

class Camera {
  constructor(canvas, sizePx) {
    Object.assign(this, { canvas, sizePx });
    this.fit();
  }

  /** Reading an element's size is slow, so it is read once for each drawing. */
  measure() {
    this.screen = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.wholeZoom = Math.max(0.01, Math.min(...this.screen.map((size, axis) => size / this.sizePx[axis])));
    if (this.isWhole) Object.assign(this, { center: this.sizePx.map((size) => size / 2), zoom: this.wholeZoom });
  }

  fit() {
    this.isWhole = true;
    this.measure();
  }

  look(center, zoom = this.zoom) {
    this.isWhole = false;
    this.center = center.map((at, axis) => clamp(at, 0, this.sizePx[axis]));
    this.zoom = clamp(zoom, this.wholeZoom, MOST_ZOOM);
  }

  jumpTo(place) {
    this.look(place, Math.max(this.zoom, this.screen[1] / JUMP_SPAN_PX));
  }

  toScreen(x, y) {
    return [(x - this.center[0]) * this.zoom + this.screen[0] / 2, (y - this.center[1]) * this.zoom + this.screen[1] / 2];
  }

  toMap(x, y) {
    return [(x - this.screen[0] / 2) / this.zoom + this.center[0], (y - this.screen[1] / 2) / this.zoom + this.center[1]];
  }

  shows(x, y, marginPx) {
    const [across, down] = [Math.abs(x - this.center[0]) - marginPx, Math.abs(y - this.center[1]) - marginPx];
    return 2 * across * this.zoom < this.screen[0] && 2 * down * this.zoom < this.screen[1];
  }

  /** Moves so that a place on the map lies under the pointer. */
  pin(place, event) {
    const under = this.toMap(event.offsetX, event.offsetY);
    this.look(this.center.map((at, axis) => at + place[axis] - under[axis]));
  }

  listen({ onDrag, onZoom, onClick, onHover }) {
    const { canvas } = this;
    const placeOf = (event) => this.toMap(event.offsetX, event.offsetY);
    let grip = null;
    canvas.onpointerdown = (event) => {
      grip = { place: placeOf(event), x: event.offsetX, y: event.offsetY, dragged: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (grip) grip.dragged ||= Math.hypot(event.offsetX - grip.x, event.offsetY - grip.y) > DRAG_PIXELS;
      onHover(grip?.dragged ? null : event);
      if (!grip?.dragged) return;
      this.pin(grip.place, event);
      onDrag();
    };
    canvas.onpointerleave = () => onHover(null);
    canvas.onpointercancel = () => (grip = null);
    canvas.onpointerup = (event) => {
      if (grip && !grip.dragged) onClick(placeOf(event));
      grip = null;
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      const place = placeOf(event);
      this.look(this.center, this.zoom * Math.exp(-event.deltaY / 400));
      this.pin(place, event);
      onZoom();
    };
  }
}
