// The whole map in small, with a frame around the part on show.

class Minimap {
  constructor(canvas, map, onPick) {
    Object.assign(this, { canvas, map });
    canvas.onpointerdown = canvas.onpointermove = (event) => {
      if (event.buttons) onPick([event.offsetX / this.scale, event.offsetY / this.scale]);
    };
  }

  draw(scene) {
    const { game, camera, bodies } = this.map;
    const context = sizedContext(this.canvas);
    const scale = (this.scale = this.canvas.clientWidth / Math.max(...game.sizePx));
    const scaled = (place) => place.map((at) => at * scale);
    for (const image of [game.groundImage, this.map.fogImage(scene.fog)]) context.drawImage(image, 0, 0, ...scaled(game.sizePx));
    for (const unit of bodies) {
      const size = unit.side === OTHER ? 1 : game.types[unit.type].isBuilding ? 3 : 2;
      context.fillStyle = game.colorOf(unit);
      context.fillRect(unit.x * scale - size / 2, unit.y * scale - size / 2, size, size);
    }
    if (camera.isWhole) return;
    context.strokeStyle = "#ffffff";
    context.strokeRect(...scaled(camera.toMap(0, 0)), ...scaled(camera.screen.map((size) => size / camera.zoom)));
  }
}
