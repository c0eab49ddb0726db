// The text around the map: switches, the timeline, the chosen unit, and the layers' rows.

const byId = (id) => document.getElementById(id);

/** A checkbox for each name. They keep the set `chosen` up to date. */
function addSwitches(parent, names, chosen, onChange) {
  for (const name of names) {
    const box = element("input", { type: "checkbox", name, checked: chosen.has(name) });
    box.onchange = () => {
      chosen[box.checked ? "add" : "delete"](name);
      onChange();
    };
    parent.append(element("label", {}, box, name));
  }
}

/** A list of entries [frame, kind, text, place] that follows the frame on show. */
class EntryList {
  constructor(parent, onClick) {
    Object.assign(this, { parent, onClick, entries: [], current: null });
  }

  fill(entries) {
    this.entries = entries;
    this.parent.replaceChildren();
    for (const entry of entries) {
      const [frame, kind, text] = entry;
      const style = `border-left-color: ${KIND_COLORS.get(kind) ?? "transparent"}`;
      const properties = { style, title: kind, onclick: () => this.onClick(entry) };
      this.parent.append(element("button", properties, element("time", {}, frame), element("span", {}, text)));
    }
  }

  show(number) {
    const current = this.parent.children[lastUpTo(this.entries, number, (entry) => entry[0])];
    if (current === this.current) return;
    this.current?.classList.remove("current");
    this.current = current;
    current?.classList.add("current");
    if (!this.parent.matches(":hover")) current?.scrollIntoView({ block: "nearest" });
  }
}

function unitHistory(game, id) {
  const target = (unit) => (unit >= 0 ? ` #${unit}` : "");
  const claims = (game.claims[id] ?? []).map(([frame, action, unit]) => [frame, "strategy", action + target(unit)]);
  const commands = (game.commands[id] ?? []).map(([frame, text]) => [frame, "command", `sent ${text}`]);
  return [...claims, ...commands].sort((a, b) => a[0] - b[0]);
}

function showUnit(game, id, unit) {
  const name = unit ? game.types[unit.type].name : "unit";
  byId("unit-name").textContent = id === null ? "Click a unit" : `${name} #${id}`;
  const facts = unit && [
    `at ${unit.x},${unit.y}`,
    unit.resources ? `${unit.resources} left` : unit.detected ? `hp ${unit.hp}+${unit.shields}` : "undetected",
    unit.energy && `energy ${unit.energy}`,
    unit.cooldown && `cooldown ${unit.cooldown}`,
    game.orders[unit.order] + (unit.target >= 0 ? ` #${unit.target}` : ""),
  ];
  byId("unit-state").textContent = facts?.filter(Boolean).join(" · ") ?? (id === null ? "" : "not in sight");
}

function showRows(scene, layers) {
  const times = [...Object.entries(scene.stageMs), ["in all", scene.totalMs]];
  const timing = { layer: "timing", rows: times.map(([stage, ms]) => `${ms.toFixed(2).padStart(5)} ms  ${stage}`) };
  const shown = [...scene.pictures.values(), timing].filter(({ layer, rows }) => layers.has(layer) && rows.length);
  byId("rows").replaceChildren(...shown.map(({ layer, rows }) => element("div", {}, [layer, ...rows].join("\n"))));
}

function showStock([minerals, gas, used, total]) {
  byId("stock").textContent = `${minerals} minerals · ${gas} gas · ${Math.ceil(used / 2)}/${total >> 1} supply`;
}
