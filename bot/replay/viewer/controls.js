// Joins the buttons and the keyboard to the viewer.

const LEAP_FRAMES = 240;
const ZOOM_STEP = 1.5;

function listenToButtons(viewer) {
  const actions = {
    play: () => viewer.play(!viewer.playing),
    start: () => viewer.seek(0),
    back: (event) => viewer.step(event.shiftKey ? -LEAP_FRAMES : -1),
    forward: (event) => viewer.step(event.shiftKey ? LEAP_FRAMES : 1),
    "zoom-in": () => viewer.zoomBy(ZOOM_STEP),
    "zoom-out": () => viewer.zoomBy(1 / ZOOM_STEP),
    fit: () => viewer.showWholeMap(),
    follow: () => viewer.follow(!viewer.following),
    share: () => viewer.address.copy(byId("share")),
    save: () => element("a", { href: byId("map").toDataURL(), download: `frame-${viewer.frame}.png` }).click(),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  byId("scrub").oninput = (event) => viewer.seek(Number(event.target.value));

  // The viewer leaves the box alone while it has the focus, so that play does not wipe what is typed.
  const box = byId("frame");
  box.onfocus = () => box.select();
  box.onblur = () => viewer.refresh();
  box.onchange = () => {
    const frame = parseFrame(box.value);
    if (frame !== null) viewer.seek(frame);
  };
}

/** The playback keys work wherever the focus is. Enter does what Space would for a button or a switch. */
function listenToKeys(viewer) {
  const toMoment = (index) => () => viewer.game.moments[index] && viewer.jump(viewer.game.moments[index]);
  const actions = new Map(Object.entries({
    " ": () => viewer.play(!viewer.playing),
    ArrowLeft: (event) => viewer.step(event.shiftKey ? -LEAP_FRAMES : -1),
    ArrowRight: (event) => viewer.step(event.shiftKey ? LEAP_FRAMES : 1),
    Home: () => viewer.seek(0),
    End: () => viewer.seek(viewer.game.lastFrame),
    "+": () => viewer.zoomBy(ZOOM_STEP),
    "=": () => viewer.zoomBy(ZOOM_STEP),
    "-": () => viewer.zoomBy(1 / ZOOM_STEP),
    0: () => viewer.showWholeMap(),
    1: toMoment(0),
    2: toMoment(1),
    3: toMoment(2),
    f: () => viewer.follow(!viewer.following),
    Escape: () => viewer.select(null),
  }));
  window.onkeydown = (event) => {
    const { key, target } = event;
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    if (target.id === "frame") {
      if (key === "Escape") target.value = viewer.frame;
      if (["Enter", "Escape", " "].includes(key)) target.blur();
      if (key !== " ") return;
    }
    if (key === "Enter" && target.type === "checkbox") target.click();
    const action = actions.get(key.length === 1 ? key.toLowerCase() : key);
    if (!action) return;
    event.preventDefault();
    action(event);
  };
  window.onkeyup = (event) => void (event.key === " " && event.preventDefault()); // or Firefox would press the focused control
}
