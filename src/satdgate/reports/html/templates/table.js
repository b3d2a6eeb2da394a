// The debt table. The address holds the whole view, so any view can be linked to, reloaded and gone back to:
// #q=cache&group=ready&sort=-since&shown=200&open=ID&debt=ID

const PAGE_SIZE = 100;
const NARROWING = ["q", "debt", ...Object.keys(FILTERS)];
const { compare } = new Intl.Collator("en", { numeric: true });

function valuesOf(row, key) {
  return [row[key] ?? []].flat();
}

function matching(rows, view) {
  const words = (view.get("q") ?? "").toLowerCase().split(/\s+/);
  const chosen = Object.keys(FILTERS).filter((key) => view.get(key));
  // "cart.java:3" is line 3, and not line 33 as well.
  const holds = (row, word) => row.words.includes(/\.java:\d+$/.test(word) ? `${word} ` : word);
  return rows.filter(
    (row) =>
      (!view.has("debt") || row.id === view.get("debt")) &&
      chosen.every((key) => valuesOf(row, key).includes(view.get(key))) &&
      words.every((word) => holds(row, word)),
  );
}

// Rows with no value go last in both directions.
function sorted(rows, sort) {
  const column = COLUMNS.find(({ key }) => key === sort.replace(/^-/, ""));
  if (!column) return rows;
  const sign = sort.startsWith("-") ? -1 : 1;
  const keyed = rows.map((row) => [row[column.key] ? String(column.order?.(row) ?? row[column.key]) : "", row]);
  keyed.sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b));
  return keyed.map(([, row]) => row);
}

function filterMenu(key, rows) {
  const values = [...new Set(rows.flatMap((row) => valuesOf(row, key)))];
  if (key !== "group") values.sort(compare); // groups come in rank order
  const menu = element("select", "", new Option(`${FILTERS[key]}: all`, ""));
  for (const value of values) menu.add(new Option(value, value));
  Object.assign(menu, { name: key, ariaLabel: FILTERS[key], autocomplete: "off" });
  return menu;
}

class DebtTable {
  constructor(section, rows) {
    const has = (key) => rows.some((row) => row[key]);
    this.rows = rows;
    this.columns = COLUMNS.filter((column) => has(column.key) && !has(column.unless));
    this.menus = Object.keys(FILTERS).filter(has).map((key) => filterMenu(key, rows));
    [this.title, this.search, this.clear, this.count, this.head, this.body, this.more] =
      ["h2", "input", "#clear", "output", "thead tr", "tbody", "#more"].map((name) => section.querySelector(name));
    for (const row of rows) {
      row.words = [`${row.path}:${row.line}`, row.subject, row.text, row.why, row.author].join(" ").toLowerCase();
    }
    this.search.after(...this.menus);
    this.head.append(...this.columns.map((column) => this.heading(column)));
    this.listen();
    this.followAddress();
  }

  listen() {
    // One step of history for a search, however many keys it takes.
    this.search.addEventListener("input", () => this.narrow({ q: this.search.value }, this.view.has("q")));
    for (const menu of this.menus) menu.addEventListener("input", () => this.narrow({ [menu.name]: menu.value }));
    this.clear.addEventListener("click", () => this.showOnly({}));
    this.more.addEventListener("click", () => this.showMore());
    for (const bar of document.querySelectorAll(".bars button")) {
      bar.addEventListener("click", () => this.showOnly({ [bar.dataset.column]: bar.value }));
    }
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("pageshow", () => this.setControls()); // a browser may have put back older values
  }

  heading({ key, title }) {
    const cell = element("th", key, element("button", "", title));
    cell.addEventListener("click", () => {
      this.remember({ sort: this.view.get("sort") === key ? `-${key}` : key });
      this.draw();
    });
    return cell;
  }

  followAddress() {
    this.view = new URLSearchParams(location.hash.slice(1));
    this.draw();
    const opened = this.body.querySelector('.toggle[aria-expanded="true"]');
    if (opened) {
      opened.focus({ preventScroll: true });
      opened.scrollIntoView({ block: "center" });
    } else if (NARROWING.some((key) => this.view.has(key))) this.title.scrollIntoView();
  }

  remember(changes, inPlace = false) {
    for (const [key, value] of Object.entries(changes)) {
      if (value) this.view.set(key, value);
      else this.view.delete(key);
    }
    const query = this.view.toString();
    history[inPlace ? "replaceState" : "pushState"](null, "", location.href.split("#")[0] + (query && `#${query}`));
  }

  narrow(changes, inPlace) {
    this.remember({ debt: "", shown: "", open: "", ...changes }, inPlace);
    this.draw();
  }

  showOnly(filter) {
    this.narrow({ ...Object.fromEntries(NARROWING.map((key) => [key, ""])), ...filter });
    this.title.focus({ preventScroll: true });
    this.title.scrollIntoView();
  }

  get opened() {
    return new Set(this.view.get("open")?.split(" ") ?? []);
  }

  setControls() {
    const words = this.view.get("q") ?? "";
    if (this.search.value !== words) this.search.value = words;
    for (const menu of this.menus) menu.value = this.view.get(menu.name) ?? "";
    const directions = (key) => ({ [key]: "ascending", [`-${key}`]: "descending" });
    for (const cell of this.head.children) cell.ariaSort = directions(cell.className)[this.view.get("sort")] ?? null;
    this.clear.hidden = !NARROWING.some((key) => this.view.has(key));
  }

  draw() {
    this.setControls();
    this.matches = sorted(matching(this.rows, this.view), this.view.get("sort") ?? "");
    this.count.value = `${this.matches.length.toLocaleString("en")} of ${this.rows.length.toLocaleString("en")}`;
    this.body.replaceChildren();
    this.shown = 0;
    this.drawUpTo(Math.max(Number(this.view.get("shown")) || 0, PAGE_SIZE));
  }

  drawUpTo(count) {
    const opened = this.opened;
    for (const row of this.matches.slice(this.shown, count)) {
      const line = debtRow(row, this.columns);
      this.body.append(line);
      if (opened.has(row.id) || this.view.has("debt")) this.setOpen(row, line, true);
      line.addEventListener("click", (event) => this.toggle(row, line, event));
    }
    this.shown = count;
    this.more.hidden = count >= this.matches.length;
  }

  showMore() {
    const firstNew = this.shown;
    this.remember({ shown: this.shown + PAGE_SIZE }, true);
    this.drawUpTo(this.shown + PAGE_SIZE);
    this.body.querySelectorAll(".toggle")[firstNew].focus();
  }

  toggle(row, line, event) {
    const button = line.querySelector(".toggle");
    if (event.target !== button && !getSelection().isCollapsed) return; // the reader is selecting text
    const isOpen = button.ariaExpanded !== "true";
    const opened = this.opened;
    opened[isOpen ? "add" : "delete"](row.id);
    this.remember({ open: [...opened].join(" ") }, true);
    this.setOpen(row, line, isOpen);
  }

  setOpen(row, line, isOpen) {
    if (isOpen) line.after(detailsRow(row, this.columns.length));
    else line.nextElementSibling.remove();
    line.querySelector(".toggle").ariaExpanded = String(isOpen);
  }
}

const data = document.querySelector("#debt-rows");
if (data) new DebtTable(document.querySelector("#table"), JSON.parse(data.textContent));
