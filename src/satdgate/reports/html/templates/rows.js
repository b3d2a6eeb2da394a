"use strict";
// How one debt looks in the table. A column or a filter appears only where some row has its key.

const LEVELS = ["error", "warning", "notice"];
const COLUMNS = [
  { key: "group", title: "Rank", cell: (row) => [element("small", "rank", row.rank), row.group], order: (row) => row.rank },
  { key: "path", title: "Where", cell: whereCell, order: placeOf },
  { key: "text", title: "Debt", cell: (row) => [row.text, ...aside(row.why)] },
  { key: "tag", title: "Tag", unless: "group" },
  { key: "ask", title: "Asks for", unless: "group" },
  { key: "status", title: "Status" },
  { key: "level", title: "Finding", order: (row) => LEVELS.indexOf(row.level) },
  { key: "since", title: "Since", cell: (row) => [row.since ?? "", ...aside(row.age), ...aside(row.author)] },
  { key: "owners", title: "Code owner", cell: (row) => [row.owners?.join(" ") ?? ""] },
];
const FILTERS = {
  group: "Group",
  package: "Package",
  tag: "Tag",
  ask: "Asks for",
  status: "Status",
  level: "Finding",
  bracket: "Age",
  author: "Author",
  owners: "Code owner",
};

// Text only ever enters the page through here, as text nodes.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function aside(text) {
  return text ? [element("small", "", text)] : [];
}

function placeOf(row) {
  return `${row.path.split("/").pop()}:${row.line}`;
}

// The place stands beside the button, as a button's own text cannot be selected.
function whereCell(row) {
  const toggle = element("button", "toggle");
  toggle.ariaLabel = `Details of ${placeOf(row)}`;
  toggle.ariaExpanded = "false";
  const place = element("span", "place", placeOf(row));
  place.title = row.path;
  return [toggle, place, ...aside(row.subject)];
}

function debtRow(row, columns) {
  const cells = columns.map((column) => {
    const cell = element("td", column.key, ...(column.cell?.(row) ?? [row[column.key] ?? ""]));
    if (column.key in FILTERS) cell.dataset.value = row[column.key] ?? "";
    return cell;
  });
  return element("tr", "debt", ...cells);
}

function detailsRow(row, width) {
  const lines = (row.code ?? []).map((text, index) => {
    const number = row.firstLine + index;
    return element(number === row.line ? "mark" : "span", "", element("i", "", number), text);
  });
  const link = element("a", "", "Link to this debt");
  link.href = `#${new URLSearchParams({ debt: row.id })}`;
  const heading = element("p", "source", element("code", "", `${row.path}:${row.line}`), " ", link);
  const code = lines.length ? [element("pre", "", ...lines)] : [];
  const details = [...(row.findings ?? []), ...(row.details ?? [])].map((text) => element("p", "", text));
  const cell = element("td", "", heading, ...code, ...details);
  cell.colSpan = width;
  return element("tr", "details", cell);
}

