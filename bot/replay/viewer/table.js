// A table that sorts by a click on a head. A column is {head, value}, and may have a `cell` to show and be a `figure`.

class SortedTable {
  constructor(columns, rows) {
    Object.assign(this, { columns, body: element("tbody"), sorting: null });
    const head = (column) => element(column.figure ? "th.figure" : "th", {}, element("button", { onclick: () => this.sortBy(column), title: "Sort" }, column.head));
    this.heads = columns.map(head);
    this.element = element("table", {}, element("thead", {}, element("tr", {}, this.heads)), this.body);
    this.fill(rows);
  }

  sortBy(column) {
    this.sorting = { column, sign: this.sorting?.column === column ? -this.sorting.sign : 1 };
    for (const head of this.heads) head.removeAttribute("aria-sort");
    this.heads[this.columns.indexOf(column)].setAttribute("aria-sort", this.sorting.sign > 0 ? "ascending" : "descending");
    this.fill(this.rows);
  }

  fill(rows) {
    this.rows = rows;
    const cell = (row, column) => element(column.figure ? "td.figure" : "td", {}, (column.cell ?? column.value)(row));
    const sorted = this.sorting ? [...rows].sort((a, b) => this.compare(a, b)) : rows;
    this.body.replaceChildren();
    if (!rows.length) this.body.append(element("tr", {}, element("td.dim", { colSpan: this.columns.length }, "None.")));
    for (const row of sorted) this.body.append(element("tr", {}, this.columns.map((column) => cell(row, column))));
  }

  /** Rows that lack the value go last, either way. */
  compare(a, b) {
    const { column, sign } = this.sorting;
    const [first, second] = [a, b].map((row) => column.value(row) ?? null);
    if (first === null || second === null) return (first === null) - (second === null);
    return sign * (typeof first === "number" ? first - second : String(first).localeCompare(second, "en", { numeric: true }));
  }
}
