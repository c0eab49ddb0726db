// The address holds the view: #frame=9000&at=1200,3400&zoom=0.8&unit=87&follow=1&layers=fog,squads&tab=charts

const ADDRESS_MS = 400; // browsers refuse a page that rewrites its address much more often

class Address {
  constructor(viewer) {
    this.viewer = viewer;
    window.onhashchange = () => this.read();
  }

  read() {
    const { viewer } = this;
    const wanted = new URLSearchParams(location.hash.slice(1));
    const number = (name) => (/^\d+(\.\d+)?$/.test(wanted.get(name)) ? Number(wanted.get(name)) : null);
    const place = wanted.get("at")?.match(/^(\d+),(\d+)$/)?.slice(1).map(Number);
    viewer.layers.clear();
    for (const name of wanted.get("layers")?.split(",") ?? LayerPanels.first(viewer.game)) if (LAYERS.has(name)) viewer.layers.add(name);
    viewer.openTab(wanted.get("tab"));
    viewer.select(number("unit"));
    viewer.following = wanted.has("follow") && viewer.unit.id !== null;
    viewer.camera.fit();
    if (place && number("zoom")) viewer.camera.look(place, number("zoom"));
    else if (place) viewer.camera.jumpTo(place);
    viewer.seek(parseFrame(wanted.get("frame") ?? "") ?? 0);
  }

  /** Writes it now, or as soon as the last writing is long enough ago. */
  update() {
    this.isStale = true;
    if (this.timer) return;
    this.write();
    this.timer = setTimeout(() => {
      this.timer = null;
      if (this.isStale) this.update();
    }, ADDRESS_MS);
  }

  write() {
    const { frame, camera, unit, following, layers, tab, game } = this.viewer;
    const chosen = [...LAYERS.keys()].filter((name) => layers.has(name)).join();
    const parts = [
      `frame=${frame}`,
      !camera.isWhole && `at=${camera.center.map(Math.round)}&zoom=${camera.zoom.toFixed(3)}`,
      unit.id !== null && `unit=${unit.id}`,
      following && "follow=1",
      chosen !== LayerPanels.first(game).join() && `layers=${chosen}`,
      tab !== TABS[0] && `tab=${tab}`,
    ];
    this.isStale = false;
    history.replaceState(null, "", `#${parts.filter(Boolean).join("&")}`);
  }

  async copy(button) {
    const label = button.textContent;
    this.write();
    button.disabled = true;
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Copy the address bar";
    }
    setTimeout(() => Object.assign(button, { textContent: label, disabled: false }), 1500);
  }
}
