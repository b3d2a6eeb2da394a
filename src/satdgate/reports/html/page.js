"use strict";

const PAGE_SIZE = 100;
const LEVELS = ["error", "warning", "notice"];
const COLUMNS = [
  { key: "path", title: "Where", cell: whereCell, order: (row) => `${row.path} ${row.line}` },
  { key: "tag", title: "Tag", filter: true },
  { key: "text", title: "Debt" },
  { key: "kind", title: "Kind", filter: true },
  { key: "status", title: "Status", filter: true },
  { key: "fix", title: "Likely fix", filter: true },
  { key: "level", title: "Finding", filter: true, order: (row) => String(LEVELS.indexOf(row.level)) },
  { key: "since", title: "Since", order: (row) => (row.since.startsWith("before") ? "0" : row.since) },
];

// Text only ever enters the page through here, as text nodes.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function whereCell(row) {
  const toggle = element("button", "toggle", `${row.path.split("/").pop()}:${row.line}`);
  toggle.title = row.path;
  toggle.ariaExpanded = "false";
  return [toggle, element("small", "", row.subject ?? "")];
}

function detailsRow(row, width) {
  const lines = (row.code ?? []).map((text, index) => {
    const number = row.firstLine + index;
    return element(number === row.line ? "mark" : "span", "", element("i", "", number), text);
  });
  const remarks = (row.remarks ?? []).map((remark) => element("p", "", remark));
  const cell = element("td", "", element("small", "", row.path), element("pre", "", ...lines), ...remarks);
  cell.colSpan = width;
  return element("tr", "details", cell);
}

function debtRow(row, columns) {
  const cells = columns.map((column) => {
    const cell = element("td", column.key, ...(column.cell?.(row) ?? [row[column.key] ?? ""]));
    if (column.filter) cell.dataset.value = row[column.key] ?? "";
    return cell;
  });
  const line = element("tr", "debt", ...cells);
  const toggle = line.querySelector(".toggle");
  line.addEventListener("click", (event) => {
    if (event.target !== toggle && !getSelection().isCollapsed) return;
    const wasOpen = toggle.ariaExpanded === "true";
    if (wasOpen) line.nextElementSibling.remove();
    else line.after(detailsRow(row, columns.length));
    toggle.ariaExpanded = String(!wasOpen);
  });
  return line;
}

// Sorts in place. Rows with no value go last in both directions.
function sortRows(rows, column, descending) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const order = column.order ?? ((row) => row[column.key]);
  rows.sort((a, b) => {
    if (!a[column.key] || !b[column.key]) return !a[column.key] - !b[column.key];
    return compare(order(a), order(b)) * (descending ? -1 : 1);
  });
}

function heading(column, onSort) {
  const cell = element("th", column.key, element("button", "", column.title));
  cell.addEventListener("click", () => {
    const descending = cell.ariaSort === "ascending";
    for (const other of cell.parentElement.children) other.ariaSort = null;
    cell.ariaSort = descending ? "descending" : "ascending";
    onSort(descending);
  });
  return cell;
}

function filterMenu({ key, title }, rows) {
  const values = [...new Set(rows.map((row) => row[key]).filter(Boolean))].sort();
  const menu = element("select", "", new Option(`${title}: all`, ""), ...values.map((value) => new Option(value, value)));
  menu.name = key;
  menu.ariaLabel = title;
  return menu;
}

function showTable(rows) {
  const table = document.querySelector("#debts");
  const more = document.querySelector("#more");
  const filters = document.querySelector(".filters");
  const search = filters.querySelector("input");
  const columns = COLUMNS.filter((column) => rows.some((row) => row[column.key]));
  const filterable = [{ key: "package", title: "Package" }, ...columns.filter((column) => column.filter)];
  const menus = filterable.map((column) => filterMenu(column, rows));
  let matches = rows;
  let shown = 0;

  function showMore() {
    table.tBodies[0].append(...matches.slice(shown, shown + PAGE_SIZE).map((row) => debtRow(row, columns)));
    shown += PAGE_SIZE;
    more.hidden = shown >= matches.length;
  }

  function refresh() {
    const words = search.value.toLowerCase().split(/\s+/);
    const chosen = menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]);
    matches = rows.filter(
      (row) => chosen.every(([key, value]) => row[key] === value) && words.every((word) => row.words.includes(word)),
    );
    filters.querySelector("output").value = `${matches.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
    table.tBodies[0].replaceChildren();
    shown = 0;
    showMore();
  }

  for (const row of rows) row.words = `${row.path} ${row.subject ?? ""} ${row.text}`.toLowerCase();
  for (const column of columns) {
    const cell = heading(column, (descending) => {
      sortRows(rows, column, descending);
      refresh();
    });
    table.tHead.rows[0].append(cell);
  }
  for (const bar of document.querySelectorAll(".bars button")) {
    bar.addEventListener("click", () => {
      search.value = "";
      for (const menu of menus) menu.value = menu.name === bar.dataset.column ? bar.value : "";
      refresh();
      filters.scrollIntoView();
    });
  }
  search.after(...menus);
  filters.addEventListener("input", refresh);
  more.addEventListener("click", showMore);
  refresh();
}

const data = document.querySelector("#debt-rows");
if (data) showTable(JSON.parse(data.textContent));
