// The ladder's page: standings, why games were not won, and every game with a link to its own page.

const SERIES = JSON.parse(byId("data").textContent);
const TRADE_ROWS = 8;
const RESULT_WORDS = { win: "won", loss: "lost", draw: "drawn", crash: "crashed" };

const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const countColumn = (head, key) => ({ head, figure: true, value: (row) => row[key] });
const RECORD_COLUMNS = [countColumn("won", "wins"), countColumn("lost", "losses"), countColumn("drawn", "draws"), countColumn("crashed", "crashes")];

function section(id, title, remark, ...content) {
  return element("section", { id }, element("h2", {}, title), remark && element("p.dim", {}, remark), content);
}

/** A link to a file of the ladder's folder. Each part of the path is escaped, so it can only be a path. */
function fileLink(path, text, hash = "") {
  return element("a", { href: `./${`${SERIES.way}/${path}`.split("/").map(encodeURIComponent).join("/")}${hash}` }, text);
}

/** All in shares of the width. */
function gauge({ filled, point, interval }) {
  const [low, high] = interval ?? [];
  return element(
    "span.gauge",
    {},
    element("i.whole"),
    filled !== undefined && element("i.filled", { style: `width: ${100 * filled}%` }),
    point !== undefined && element("i.point", { style: `left: ${100 * point}%` }),
    interval && element("i.interval", { style: `left: ${100 * low}%; width: ${100 * (high - low)}%` }),
  );
}

function lead({ folder, games, total, round_robin: isRoundRobin, players = [], head_to_head: duel, comparison }) {
  const best = players.find((player) => player.rating !== null);
  const record = total && `${games[0]?.player ?? "Praetor"} won ${total.wins} of ${some(games.length, "game")}`;
  const title = record || (isRoundRobin && best ? `${best.name} leads after ${some(games.length, "game")}` : some(games.length, "game"));
  document.title = `${title}: ${folder}`;
  const finding = duel && (duel.stronger ? `${duel.stronger} is stronger` : "too close to call");
  return element(
    "header",
    {},
    element("h1", {}, title),
    element("p.dim", {}, folder),
    duel && element("p.verdict", {}, `Settings A won ${duel.a_wins} and settings B won ${duel.b_wins}: ${finding}.`),
    comparison && element("p.verdict", {}, comparison.text),
  );
}

function winRates(key, noun, total = null) {
  const rate = ({ win_rate: share, interval }) =>
    share === null ? "no game counts" : [gauge({ filled: share, interval }), element("b", {}, percent(share)), element("span.dim", {}, ` (${interval.map(percent).join(" to ")})`)];
  const columns = [{ head: noun, value: (row) => spaced(row.name) }, ...RECORD_COLUMNS, { head: "win rate", value: (row) => row.win_rate, cell: rate }, countColumn("errors", "errors")];
  const remark = total && "A bar is filled up to the win rate. The thin line under it, and the figures in brackets, are its 95% interval.";
  const rows = SERIES[key] ?? [];
  return rows.length > 0 && section(key, `By ${noun}`, remark, new SortedTable(columns, total && rows.length > 1 ? [...rows, total] : rows).element);
}

function ratings({ players = [] }) {
  const ends = players.flatMap((player) => player.rating_interval ?? []);
  const share = (elo) => (elo - Math.min(...ends)) / (Math.max(...ends) - Math.min(...ends) || 1);
  const signed = (elo) => `${elo > 0 ? "+" : ""}${Math.round(elo)}`;
  const rating = ({ rating: elo, rating_interval: interval }) =>
    elo === null || !interval ? "unrated" : [gauge({ point: share(elo), interval: interval.map(share) }), element("b", {}, signed(elo)), element("span.dim", {}, ` (${interval.map(signed).join(" to ")})`)];
  const cpu = (key) => ({ head: `CPU ms, ${key}`, figure: true, value: (row) => row.cpu_ms?.[key], cell: (row) => row.cpu_ms?.[key]?.toFixed(2) ?? "–" });
  const columns = [
    { head: "rank", figure: true, value: (row) => players.indexOf(row) + 1 },
    { head: "player", value: (row) => row.name, cell: (row) => [row.name, row.flagged && element("span.bad", {}, ` ${row.flagged}`)] },
    { head: "race", value: (row) => row.race },
    { head: "rating", value: (row) => row.rating, cell: rating },
    ...RECORD_COLUMNS,
    cpu("mean"),
    cpu("p99"),
  ];
  const remark = "The dot is the Elo rating, where the average player has 0. The thin line is its 95% interval. CPU time is for one frame.";
  return players.length > 0 && section("players", "Ratings", remark, new SortedTable(columns, players).element);
}

function crosstable({ players, crosstable: table }) {
  const names = players.map((player) => player.name);
  const cell = (name, other) => {
    const { wins = 0, losses = 0, draws = 0, crashes = 0 } = Object.hasOwn(table[name] ?? {}, other) ? table[name][other] : {};
    const played = wins + losses + draws + crashes;
    if (!played) return element("td.dim", {}, "·");
    const lean = (wins - losses - crashes) / played;
    const style = `background: color-mix(in srgb, var(--${lean > 0 ? "good" : "bad"}) ${Math.round(35 * Math.abs(lean))}%, transparent)`;
    const title = `${name} against ${other}: ${wins} won, ${losses} lost, ${draws} drawn, ${crashes} crashed`;
    return element("td", { style, title }, `${wins}–${losses + crashes}${draws ? `–${draws}` : ""}`);
  };
  const rows = names.map((name) => element("tr", {}, element("td", {}, name), names.map((other) => cell(name, other))));
  const heads = element("tr", {}, element("th"), names.map((name) => element("th", {}, name)));
  return section("crosstable", "Crosstable", "Games that the row's player won, lost (its crashes included) and drew against the column's. Green is ahead.", element("table", {}, heads, rows));
}

function totals({ recorded, lost, killed, idle_production: idleness, supply_blocked_seconds: blocked, stalls }) {
  const line = (tag, name, ...figures) => element("tr", {}, element(tag, {}, name), figures.map((text) => element(`${tag}.figure`, {}, text)));
  const block = (title, heads, lines) =>
    element("div", {}, element("h3", {}, title), lines.length ? element("table", {}, line("th", "", ...heads), lines.map((cells) => line("td", ...cells))) : element("p.dim", {}, "None."));
  const trades = (title, list, color) =>
    block(
      `${title} ${figure(list.reduce((sum, { value }) => sum + value, 0))}`,
      ["units", "value"],
      list.slice(0, TRADE_ROWS).map(({ type, count, value }) => [[iconElement(type, `var(--${color})`), ` ${spaced(type)}`], count, figure(value)]),
    );
  const idle = Object.entries(idleness).map(([name, shares]) => [spaced(name), percent(shares.idle), percent(shares.could_pay)]);
  const halts = element("div", {}, block("Stalls", ["times"], Object.entries(stalls)), recorded > 0 && element("p.dim", {}, `Supply blocked for ${Math.floor(blocked / recorded)} s a game.`));
  return element("div.totals", {}, recorded > 0 && [trades("Lost", lost, "ours"), trades("Killed", killed, "theirs"), block("Idle production", ["idle", "with money"], idle)], halts);
}

/** The moment that shows the cause, as a link to that moment where the game has a page. */
function turnOf({ turn, page }) {
  if (!turn) return null;
  const words = `${clock(turn.frame)} ${turn.title}`;
  return page ? fileLink(page, words, `#frame=${turn.frame}${turn.at_px ? `&at=${turn.at_px.map((at) => Math.max(at, 0))}` : ""}`) : words;
}

function causes({ causes: groups, games }) {
  const all = groups.reduce((sum, group) => sum + group.count, 0);
  const gameLine = (game) => {
    const name = `${SERIES.round_robin ? `${game.player} v ` : ""}${game.opponent} on ${game.map}`;
    const why = turnOf(game) ?? game.remarks[0];
    return element("li", {}, game.page ? fileLink(game.page, name) : name, why && [": ", why], game.turn && element("span.dim", {}, ` (${game.turn.detail})`));
  };
  const group = (each, index) =>
    element(
      "details",
      { open: index === 0 },
      element("summary", {}, element("b", {}, capitalized(each.cause)), gauge({ filled: each.count / all }), some(each.count, "game")),
      element("ul", {}, each.games.map((at) => gameLine(games[at]))),
      totals(each),
    );
  const remark = all ? "By the earliest heavy setback in each game. It is a guess from the recording: open the game to judge." : "There is no such game.";
  return section("causes", "Why games were not won", remark, groups.map(group));
}

function gameList({ games, causes: groups, round_robin: isRoundRobin }) {
  const text = (head, key) => ({ head, value: (game) => game[key] && spaced(game[key]) });
  const files = (game) => [game.page && fileLink(game.page, "Open"), game.replay && [" ", fileLink(game.replay, ".rep")], game.log && [" ", fileLink(game.log, "log")]];
  const result = (game) => [element(`span.badge.${game.result in RESULT_WORDS ? game.result : ""}`, {}, RESULT_WORDS[game.result] ?? game.result), game.adjudicated && element("div.dim", {}, "adjudicated")];
  const columns = [
    countColumn("#", "game"),
    (isRoundRobin || !SERIES.total) && { head: "player", value: (game) => game.player },
    { head: "opponent", value: (game) => game.opponent },
    text("map", "map"),
    { head: "result", value: (game) => game.result, cell: result },
    { head: "length", figure: true, value: (game) => game.frames, cell: (game) => game.frames && element("span", { title: `${game.frames} frames` }, clock(game.frames)) },
    text("opening", "opening"),
    text("likely cause", "cause"),
    { head: "turning point", value: (game) => game.turn?.frame, cell: (game) => [turnOf(game), game.remarks.map((remark) => element("div.bad", {}, remark))] },
    { head: "stalls", figure: true, value: (game) => game.stalls?.length },
    countColumn("errors", "errors"),
    { head: "replay", value: (game) => game.page, cell: (game) => (game.page || game.log ? files(game) : element("span.dim", { title: "Clean wins are kept only with --keep-all" }, "not kept")) },
  ];
  const table = new SortedTable(columns.filter(Boolean), games);

  const filters = { All: () => true, Losses: (game) => game.result === "loss", "Not won": (game) => game.result !== "win", Wins: (game) => game.result === "win" };
  const choice = (name, label, values) => element("select", { name, "aria-label": label, onchange: () => apply() }, new Option(label, ""), values.map((value) => new Option(value, value)));
  const cause = choice("cause", "Any cause", groups.map((group) => group.cause));
  const rival = choice("opponent", "Any opponent", [...new Set(games.flatMap((game) => (isRoundRobin ? [game.player, game.opponent] : [game.opponent])))].filter(Boolean));
  const buttons = Object.keys(filters).map((name) => element("button", { name, onclick: () => apply(name) }, name));
  let chosen = "All";
  function apply(name = chosen) {
    chosen = name;
    for (const button of buttons) button.setAttribute("aria-pressed", button.name === name);
    const fits = (game) => (!cause.value || game.cause === cause.value) && (!rival.value || [game.player, game.opponent].includes(rival.value));
    table.fill(games.filter(filters[name]).filter(fits));
  }
  apply();
  return section("games", "Games", isRoundRobin && "A result is that of the first player.", element("div", { id: "filters" }, buttons, cause, rival), table.element);
}

document.body.append(
  element(
    "main",
    {},
    lead(SERIES),
    SERIES.round_robin ? [ratings(SERIES), crosstable(SERIES)] : winRates("opponents", "opponent", SERIES.total),
    causes(SERIES),
    gameList(SERIES),
    SERIES.totals.recorded > 0 && section("totals", `Trades and idle time in ${some(SERIES.totals.recorded, "recorded game")}`, "Values are minerals plus gas.", totals(SERIES.totals)),
    winRates("maps", "map"),
    winRates("openings", "opening"),
    !SERIES.round_robin && ratings(SERIES),
  ),
);
