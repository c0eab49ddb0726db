// Our own drawings of the units: seen from above, facing up, in a square from -12 to 12.
// Each is a list of body parts, and then a list of dark marks on them.

const ICONS = (() => {
  const points = (text) => text.split(" ").map((point) => point.split(",").map(Number));
  const flipped = (list) => list.map(([x, y]) => [-x, y]);
  const closed = (list) => `M${list.join("L")}Z`;
  const shape = (text) => closed(points(text));
  /** The right half of a shape, from top to bottom. */
  const halves = (text) => closed([...points(text), ...flipped(points(text)).reverse()]);
  /** A shape on the right, and its mirror image. */
  const pair = (text) => shape(text) + closed(flipped(points(text)));
  const oval = (x, y, rx, ry = rx) => `M${x - rx},${y}a${rx},${ry} 0 1 0 ${2 * rx},0a${rx},${ry} 0 1 0 ${-2 * rx},0Z`;
  const ovals = (x, y, r) => oval(x, y, r) + oval(-x, y, r);
  const box = (x, y, width, height) => `M${x - width / 2},${y - height / 2}h${width}v${height}h${-width}Z`;
  const star = (tips, outer, inner) =>
    closed(Array.from({ length: 2 * tips }, (_, i) => {
      const [radius, angle] = [i % 2 ? inner : outer, (i * Math.PI) / tips];
      return [radius * Math.sin(angle), -radius * Math.cos(angle)];
    }));
  const cross = [box(0, 0, 3.5, 11), box(0, 0, 11, 3.5)];
  const bolt = shape("3,-11 -7,2 -1,2 -3,11 7,-3 1,-3");

  const drawn = {
    probe: [[halves("0,-10 6,-2 3,6 0,8"), pair("7,0 11,8 4,9")], [oval(0, -2, 2.2)]],
    zealot: [[halves("0,-2 5,-3 10,2 7,7 0,10"), pair("4,-2 7,-12 10,1")], [oval(0, 3, 2.5)]],
    dragoon: [[oval(0, 0, 6.5), pair("2,-4 9,-11 11,-6 5,-1"), pair("2,4 9,11 11,6 5,1")], [oval(0, 0, 2.8)]],
    high_templar: [[oval(0, -7, 4), halves("0,-5 5,-3 10,11 0,8")], [shape("2,-3 -3,3 0,3 -1,8 3,1 0,1")]],
    dark_templar: [[halves("0,-7 6,-2 5,5 0,12"), shape("4,0 8,-4 5,-12 12,-5 8,4")], [halves("0,-3 3.5,-1 0,2")]],
    archon: [[star(10, 12, 8.5)], [halves("0,-6 3.5,0 0,6")]],
    dark_archon: [[star(6, 12, 7.5)], [oval(0, 0, 4.5)]],
    reaver: [[halves("0,-12 5,-10 8,-3 8,4 5,10 0,12")], [box(0, -3, 13, 1.5), box(0, 2, 13, 1.5), box(0, 7, 9, 1.5), oval(0, -8, 1.8)]],
    shuttle: [[halves("0,-2 4,-3 6,-11 11,-4 10,5 4,10 0,10")], [oval(0, 4, 2.4)]],
    observer: [[oval(0, 0, 6.5), star(3, 12, 4)], [oval(0, 0, 3.5)]],
    corsair: [[halves("0,-7 3,-2 8,-4 11,-11 11,2 4,6 0,11")], [oval(0, 2, 2)]],
    scout: [[halves("0,-12 3,-4 11,4 11,8 3,6 0,10")], [oval(0, -2, 1.3, 3.5)]],
    carrier: [[halves("0,-12 3,-10 5,-2 5,7 2,12 0,11"), pair("6,-6 8.5,0 8.5,7 6,10")], [box(0, 0, 1.5, 15)]],
    interceptor: [[halves("0,-9 7,8 0,3")]],
    arbiter: [[halves("0,-9 4,-5 12,-1 12,5 5,3 3,10 0,7")], [oval(0, -1, 3)]],
    scarab: [[star(4, 8, 4)]],

    scv: [[box(0, 3, 15, 13), pair("4,-10 9,-10 9,0 4,0")], [box(0, 2, 7, 4)]],
    marine: [[oval(0, 4, 5.5), ovals(6.5, 5, 4), box(4, -5, 3.5, 14)], [box(0, 3, 5.5, 2.2)]],
    firebat: [[oval(0, 5, 5.5), pair("3,8 4,-5 7,-12 10,-5 10,7")], [box(0, 4, 5, 2.2), ovals(7, -4, 1.2)]],
    medic: [[oval(0, 0, 9)], cross],
    ghost: [[oval(0, 5, 4.5), box(0, -4, 2.2, 16), pair("3,2 9,8 3,9")], [oval(0, 5, 1.7)]],
    vulture: [[halves("0,-12 2,-10 3,0 7,5 7,11 2,8 0,9")], [box(0, 3, 2.5, 5)]],
    spider_mine: [[oval(0, 0, 5), star(3, 11, 2.5)], [oval(0, 0, 2)]],
    siege_tank: [[pair("5,-8 10,-8 10,11 5,11"), box(0, 2, 11, 14), box(0, -7, 3, 10)], [oval(0, 2, 3.2)]],
    sieged_tank: [[pair("2,-1 10,-7 12,-3 5,3"), pair("1,6 9,12 12,8 5,2"), oval(0, 3, 6.5), box(0, -6, 5, 12)], [oval(0, 3, 3.2), box(0, -7, 1.2, 9)]],
    goliath: [[box(0, 1, 11, 10), pair("6,-11 9,-11 11,4 5,4"), pair("2,5 7,5 7,11 2,11")], [box(0, 0, 5, 3)]],
    wraith: [[halves("0,-11 2,-3 9,-1 10,-9 12,-9 11,4 3,5 0,11")], [oval(0, 0, 1.3, 3)]],
    dropship: [[halves("0,-11 4,-9 5,4 3,11 0,11"), pair("4,-1 10,0 10,9 4,7")], [box(0, -6, 4.5, 2.5)]],
    science_vessel: [[oval(0, 0, 8), oval(0, -8.5, 3.2), ovals(7.5, 5, 3.2)], [oval(0, 0, 3.5)]],
    battlecruiser: [[halves("0,-12 7,-11 7,-7 2,-6 3,0 11,3 11,7 5,8 4,12 0,12")], [box(0, 5, 3, 5)]],
    valkyrie: [[halves("0,-11 3,-8 3,-2 6,-2 6,-7 10,-7 10,6 3,6 5,11 0,9")], [ovals(8, -3, 1.1)]],
    nuclear_missile: [[halves("0,-12 4,-6 4,5 8,11 0,9")], [oval(0, -2, 2)]],

    drone: [[halves("0,-5 4,-4 11,2 4,5 0,12"), pair("1,-4 3,-11 7,-4")], [oval(0, 1, 1.8)]],
    zergling: [[halves("0,-8 3.5,-3 3.5,3 0,12"), pair("2,-1 8,-4 5,-12 12,-4 3,4")]],
    hydralisk: [[halves("0,-8 3,-6 9,2 3,2 2.5,7 0,12"), pair("5,-1 6,-12 10,-2")], [halves("0,-5 2,-1 0,2")]],
    lurker: [[halves("0,-8 4,-3 4,4 0,9"), pair("3,-3 9,-12 7,-2"), pair("3,-2 12,0 3,3"), pair("3,3 10,12 2,7")], [oval(0, 0, 1.5, 3.5)]],
    ultralisk: [[halves("0,-6 4,-4 8,2 7,9 0,12"), pair("4,-2 8,-6 3,-12 11,-8 10,1")], [halves("0,-1 4,3 0,1.5"), halves("0,4 4,8 0,6.5")]],
    defiler: [[halves("0,-10 4,-7 3,4 6,12 0,7"), pair("3,-6 10,-8 4,-3"), pair("3,-2 11,-1 3,1"), pair("3,2 9,6 3,5")], [ovals(1.6, -6, 0.9)]],
    overlord: [[oval(0, -2, 9, 8.5), pair("2,5 3,12 6,4"), pair("6,2 11,9 9,-1")], [ovals(4.5, -2, 2.2)]],
    mutalisk: [[halves("0,-8 2,-4 7,-8 12,-2 11,4 7,0 3,3 0,12")]],
    scourge: [[halves("0,-9 4,-4 11,3 3,2 0,9")], [oval(0, -3, 2)]],
    guardian: [[halves("0,-8 5,-6 12,-9 11,-1 6,1 11,7 4,5 0,12")], [oval(0, -2, 2.5)]],
    devourer: [[halves("0,-6 3,-12 8,-6 8,2 4,7 0,12")], [oval(0, -1, 3, 2), box(0, 5, 5, 1.3)]],
    queen: [[halves("0,-11 3,-5 12,-3 5,1 10,9 3,5 0,11")], [oval(0, -1, 2)]],
    broodling: [[star(5, 9, 4)]],
    infested_terran: [[star(8, 11, 6.5)], cross],
    larva: [[oval(0, 0, 3.5, 8)], [box(0, -2, 6, 1), box(0, 2, 6, 1)]],
    egg: [[oval(0, 0, 7, 9)], [shape("-5,0 -2,-3 1,0 4,-3 5,-1 1,2.5 -2,-0.5 -4,2")]],

    depot: [[halves("0,-11 12,9 0,9")], [halves("0,-2 4,5 0,5")]],
    command_center: [[halves("0,-9 6,-7 10,-1 12,8 0,8")], [box(0, 4, 7, 5), box(0, -3, 10, 1.5)]],
    hatchery: [[star(5, 12, 7.5)], [oval(0, 0, 2.5)]],
    lair: [[star(7, 12, 7)], [ovals(3, 0, 2)]],
    hive: [[star(9, 12, 7)], [ovals(3, 2, 2), oval(0, -3, 2)]],
    pylon: [[halves("0,-12 6,0 0,12"), box(0, 0, 20, 3)], [box(0, 0, 1.2, 14)]],
    supply_depot: [[box(0, 0, 22, 15)], [ovals(5, 0, 3.2)]],
    gas: [[halves("0,-12 7,1 7,6 4,10 0,11")], [oval(-2, 5, 2)]],
    gateway: [[halves("0,-11 6,-8 11,10 5,10 3,-1 0,-3")]],
    tower: [[oval(0, 0, 8), star(4, 12, 3)], [oval(0, 0, 4)]],
    air_tower: [[pair("2,-4 5,-12 8,-4 8,5 2,5"), box(0, 7, 20, 6)]],
    bunker: [[halves("0,-7 7,-7 12,7 0,7")], [box(0, -1, 12, 2.5)]],
    upgrades: [[halves("0,-11 10,0 4,0 4,10 0,10")]],
    energy: [[bolt]],
    colony: [[oval(0, 0, 7)]],
    minerals: [[shape("-11,8 -8,-4 -4,2 0,-10 4,0 8,-5 11,8")]],
    unknown: [[oval(0, 0, 8)]],
  };

  // A building that has no drawing of its own shows its purpose, or the unit that it leads to.
  const borrowed = {
    depot: "nexus", gas: "assimilator refinery extractor vespene_geyser", egg: "lurker_egg cocoon",
    tower: "photon_cannon sunken_colony", air_tower: "missile_turret spore_colony", colony: "creep_colony nydus_canal",
    upgrades: "forge engineering_bay evolution_chamber armory", energy: "shield_battery comsat_station",
    minerals: "mineral_field mineral_field_type_2 mineral_field_type_3", command_center: "infested_command_center",
    dragoon: "cybernetics_core", zealot: "citadel_of_adun", high_templar: "templar_archives", shuttle: "robotics_facility",
    reaver: "robotics_support_bay", observer: "observatory", corsair: "stargate", carrier: "fleet_beacon", arbiter: "arbiter_tribunal",
    marine: "barracks", medic: "academy", vulture: "factory", siege_tank: "machine_shop", wraith: "starport", dropship: "control_tower",
    science_vessel: "science_facility", ghost: "covert_ops", battlecruiser: "physics_lab", nuclear_missile: "nuclear_silo",
    zergling: "spawning_pool", hydralisk: "hydralisk_den", mutalisk: "spire", guardian: "greater_spire", queen: "queens_nest",
    ultralisk: "ultralisk_cavern", defiler: "defiler_mound",
  };
  const icons = new Map(Object.entries(drawn));
  for (const [source, names] of Object.entries(borrowed)) for (const name of names.split(" ")) icons.set(name, drawn[source]);
  return icons;
})();

const INK = "#0b0e13";
const sprites = new Map();

/** A type's drawing on a square canvas of at least `size` device pixels. */
function sprite(key, color, size, outline = INK) {
  const side = 2 ** clamp(Math.ceil(Math.log2(size)), 4, 8);
  const name = `${key} ${color} ${outline} ${side}`;
  if (!sprites.has(name)) {
    const [parts, marks = []] = (ICONS.get(key) ?? ICONS.get("unknown")).map((list) => list.map((path) => new Path2D(path)));
    const context = new OffscreenCanvas(side, side).getContext("2d");
    context.setTransform(side / 26, 0, 0, side / 26, side / 2, side / 2);
    Object.assign(context, { strokeStyle: outline, lineWidth: 1.8, lineJoin: "round", fillStyle: color });
    for (const path of parts) context.stroke(path);
    for (const path of parts) context.fill(path);
    context.fillStyle = `${INK}c0`;
    for (const path of marks) context.fill(path);
    sprites.set(name, context.canvas);
  }
  return sprites.get(name);
}

/** The same drawing, to stand in a line of text. */
function iconElement(key, color) {
  const [parts, marks = []] = ICONS.get(key) ?? ICONS.get("unknown");
  const paths = (list, fill) => list.map((d) => svgElement("path", { d, fill }));
  return svgElement("svg", { class: "icon", viewBox: "-13 -13 26 26", "aria-hidden": true }, paths(parts, color), paths(marks, `${INK}c0`));
}
