// Follows a running game. Each request for news also tells the game how fast to run.

const NEWS_MS = 400;
const [USUAL_LAG_MS, MOST_LAG_MS] = [1500, 4000]; // of real time, by which the view trails the game

class Live {
  constructor(viewer) {
    Object.assign(this, { viewer, isKeepingUp: !location.hash });
    byId("speed").value = viewer.game.speed;
    if (!byId("speed").value) byId("speed").add(new Option(`${viewer.game.speed}×`, viewer.game.speed, true, true));
    byId("live").hidden = false;
    byId("live").onclick = () => this.catchUp();
    setTimeout(() => this.ask(), NEWS_MS);
  }

  framesIn(ms) {
    return (ms / FRAME_MS) * this.viewer.speed;
  }

  catchUp() {
    this.viewer.play(true);
    this.viewer.advanceTo(this.viewer.game.lastFrame - this.framesIn(USUAL_LAG_MS));
    this.keepUp(true);
  }

  keepUp(isKeepingUp) {
    this.isKeepingUp = isKeepingUp;
    byId("live").setAttribute("aria-pressed", isKeepingUp);
  }

  async ask() {
    const { viewer } = this;
    const { game } = viewer;
    const first = game.starts.length - 1;
    try {
      const answer = await fetch(`news?chunk=${first}&speed=${viewer.speed}`);
      await game.extend((await answer.text()).split("\n"), first);
    } catch {
      game.isLive = false; // the game's process has gone: what came so far stays, as a recording that was cut off
    }
    viewer.retell();
    if (this.isKeepingUp && game.lastFrame - viewer.frame > this.framesIn(MOST_LAG_MS)) this.catchUp();
    if (game.isLive) setTimeout(() => this.ask(), NEWS_MS);
    else byId("live").hidden = true;
  }
}
