// The bank and both sides' forces at the frame on show: ours, theirs as the bot knew them, and theirs in truth.

function showForces(game, scene) {
  const [minerals, gas, used, total] = scene.stock;
  const amount = (color, value, name) => element("span", {}, element("b", { style: `color: ${color}` }, value), element("span.dim", {}, ` ${name}`));
  refill(byId("stock"), scene.stock, () => [
    amount("#6fd6d6", minerals, "minerals"),
    amount("#58b368", gas, "gas"),
    amount(used >= total ? "var(--bad)" : "inherit", `${Math.ceil(used / 2)}/${total >> 1}`, "supply"),
  ]);

  const sample = Math.max(0, lastUpTo(game.frames, scene.number));
  const sides = [
    { name: "Ours", color: "ours", forces: game.ours, title: game.names[0] },
    { name: game.hasFog ? "Seen" : "Theirs", color: "theirs", forces: game.seen, title: `What ${game.names[1]} was seen to have, and not seen to lose` },
    { name: "Truth", color: "truth", forces: game.truth, title: `What ${game.names[1]} really had, from the replay` },
  ].filter((side) => side.forces);
  const heads = sides.map(({ name, color, title }) => element("th", { title, style: `color: var(--${color})` }, name));
  const row = (name, field) => element("tr", {}, element("th", {}, name), sides.map(({ forces }) => element("td", {}, figure(forces[field][sample]))));
  refill(byId("forces"), sample, () => [element("tr", {}, element("th"), heads), row("Workers", "workers"), row("Bases", "bases"), row("Army value", "army_value")]);

  const armies = sides.map(({ forces }) => Object.entries(forces.army[sample]));
  const armyLine = ({ name, color }, index) => {
    const words = ([key, count]) => `${count} ${spaced(key)}`;
    const chips = armies[index].map((entry) => element("span", { title: words(entry) }, iconElement(entry[0], `var(--${color})`), entry[1]));
    return element("div.army", { title: armies[index].map(words).join(", ") }, element("span", {}, name), chips.length ? chips : element("span.empty", {}, "no army"));
  };
  refill(byId("armies"), armies, () => sides.map(armyLine));
}
