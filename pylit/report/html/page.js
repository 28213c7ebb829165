"use strict";
// Whatever comes from the run is added as text nodes and attribute values, never as markup.

const PAGE_SIZE = 200;
const TIMELINE_SLOTS = 600;
const run = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const chosenStatuses = new Set();
let matching = [];

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function duration(seconds) {
  if (seconds < 1) return `${(seconds * 1000).toFixed(seconds > 0 && seconds < 0.01 ? 1 : 0)} ms`;
  return seconds < 120 ? `${seconds.toFixed(2)} s` : `${(seconds / 60).toFixed(1)} min`;
}

// The summary

function showSummary() {
  const suites = run.suites.slice(0, 5).join(", ") + (run.suites.length > 5 ? ", ..." : "");
  const facts = [suites, duration(run.elapsed), run.finished, `pylit ${run.version}`];
  byId("about").textContent = facts.filter(Boolean).join(" \u00b7 ");
  const notice = (text) => byId("notices").append(element("p", "notice", text));
  for (const text of run.toolchains) notice(`${text}.`);
  if (run.failuresOnly) notice("This report lists only the failures.");
  for (const status of run.statuses) {
    if (status.name === "SKIPPED") notice(`Skipped: ${number(status.count)}. The run may have been stopped early.`);
    byId("shares").appendChild(element("span", status.tone)).style.flexGrow = status.count;
    byId("statuses").append(statusButton(status));
  }
}

function statusButton(status) {
  const button = element("button", status.tone, element("b", "", number(status.count)), ` ${status.label}`);
  button.addEventListener("click", () => {
    if (!chosenStatuses.delete(status)) chosenStatuses.add(status);
    button.setAttribute("aria-pressed", chosenStatuses.has(status));
    applyFilter();
  });
  return withAttributes(button, { type: "button", "aria-pressed": false, "data-status": status.name });
}

// The timeline, which shows the tests that pass the filter

const timed = run.tests.filter((test) => "lane" in test).sort((a, b) => a.start - b.start);
const span = timed.reduce((end, test) => Math.max(end, test.start + (test.seconds ?? 0)), 0.001);
const laneCount = timed.reduce((count, test) => Math.max(count, test.lane + 1), 0);

function showTimeline() {
  const shown = new Set(matching);
  const lanes = Array.from({ length: laneCount }, () => element("div", "lane"));
  const latest = new Map();
  for (const test of timed.filter((each) => shown.has(each))) {
    // Tests that are too short to tell apart share a bar.
    const key = `${test.lane} ${test.status.tone}`;
    const end = test.start + (test.seconds ?? 0);
    let bar = latest.get(key);
    if (!bar || end - bar.test.start > span / TIMELINE_SLOTS) {
      bar = Object.assign(lanes[test.lane].appendChild(element("span", test.status.tone)), { test, others: -1 });
      bar.style.left = `${(100 * test.start) / span}%`;
      latest.set(key, bar);
    }
    const share = (end - bar.test.start) / span;
    const others = ++bar.others ? `, and ${bar.others} more` : "";
    bar.style.width = `${100 * share}%`;
    bar.classList.toggle("thin", share < 3 / TIMELINE_SLOTS);
    bar.title = `${bar.test.status.name}: ${bar.test.name} (${duration(bar.test.seconds ?? 0)})${others}`;
  }
  byId("timeline").replaceChildren(...lanes);
}

function reveal(test) {
  if (matching.indexOf(test) >= byId("tests").children.length) {
    byId("search").value = test.name;
    applyFilter();
  }
  while (matching.indexOf(test) >= byId("tests").children.length) showMore();
  const row = byId("tests").children[matching.indexOf(test)];
  row.open = true;
  row.scrollIntoView();
  row.firstChild.focus({ preventScroll: true });
}

// The list

function applyFilter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const hasStatus = (test) => !chosenStatuses.size || chosenStatuses.has(test.status);
  matching = run.tests.filter((test) => hasStatus(test) && words.every((word) => test.words.includes(word)));
  if (byId("order").value === "slowest") matching.sort((a, b) => (b.seconds ?? 0) - (a.seconds ?? 0));
  byId("count").textContent = `${number(matching.length)} of ${number(run.tests.length)}`;
  byId("tests").replaceChildren();
  showMore();
  showTimeline();
}

function showMore() {
  const list = byId("tests");
  const rows = matching.slice(list.children.length, list.children.length + PAGE_SIZE).map(testRow);
  list.append(...rows);
  const left = matching.length - list.children.length;
  Object.assign(byId("more"), { hidden: !left, textContent: `Show more (${number(left)} left)` });
  return rows;
}

function testRow(test) {
  const heading = element(
    test.rerun ? "summary" : "div",
    "heading",
    element("span", `status ${test.status.tone}`, test.status.name),
    element("span", "name", test.name),
    element("span", "reason quiet", test.reason ?? ""),
    element("span", "time quiet", "seconds" in test ? duration(test.seconds) : ""),
  );
  if (!test.rerun) return element("div", "test", withAttributes(heading, { tabindex: -1 }));
  const row = element("details", "test", heading);
  row.addEventListener("toggle", () => showDetails(row, test), { once: true });
  return row;
}

// One failure

function showDetails(row, test) {
  const details = row.appendChild(element("div", "details", ...(test.findings ?? []).map(finding)));
  const steps = [...(test.steps ?? []), ["rerun", test.rerun]];
  details.append(element("div", "steps", ...steps.flatMap(([label, text]) => [element("h3", "", label), element("code", label, text)])));
  if (test.abridged) details.append(element("p", "notice", "The page is full. Rerun this test to see all of it."));
  if (test.listing) showListing(details, ...test.listing);
  if (test.output) {
    const text = withAttributes(element("pre", "", test.output), { tabindex: 0 });
    const output = details.appendChild(element("details", "output", element("summary", "", "Output"), text));
    output.open = !test.listing;
  }
}

function finding([place, headline, rows, notes]) {
  const cells = rows.flatMap(([label, parts, isExpectation]) => [
    element("span", "quiet", label),
    element("span", isExpectation ? "good" : "bad", ...parts.map(([text, marked]) => (marked ? element("mark", "", text) : text))),
  ]);
  return element(
    "div",
    "finding",
    element("h3", "", element("span", "quiet", place && `${place}: `), headline),
    cells.length ? element("div", "rows", ...cells) : "",
    ...notes.map((note) => element("p", "", note)),
  );
}

function showListing(parent, checkFile, checks, checkCount, lines, lineCount) {
  const title = (name, shown, total) =>
    element("h3", "", name, element("span", "quiet", shown < total ? ` (${number(shown)} of ${number(total)})` : ""));
  const [checkPane, inputPane] = [element("div", "pane checks"), element("div", "pane input")];
  withAttributes(checkPane, { role: "listbox", "aria-label": "Checks" });
  withAttributes(inputPane, { tabindex: 0, role: "group", "aria-label": "Input" });
  const caption = withAttributes(element("p", "selection quiet"), { role: "status" });
  const titles = [title(`Checks in ${checkFile}`, checks.length, checkCount), title("Input", lines.length, lineCount)];
  parent.append(element("div", "", element("div", "listing", titles[0], checkPane, titles[1], inputPane), caption));

  const inputRows = fillInput(inputPane, lines, lineCount);
  let current = null;
  const select = (row) => {
    if (current) highlight(current, inputRows, false);
    highlight((current = row), inputRows, true);
    caption.textContent = describe(row.check, inputRows);
    scrollTo(checkPane, row);
    scrollTo(inputPane, inputPane.querySelector(".current"));
  };
  for (const [line, text, status, links, captures] of checks) {
    const row = checkPane.appendChild(numbered(line || "", text));
    row.classList.add(status);
    row.check = { status, links, captures };
    withAttributes(row, { role: "option", tabindex: -1 }).addEventListener("focus", () => select(row));
    for (const target of links.map(([at]) => inputRows.get(at))) {
      // A line that several checks share leads to the one that failed, or else to the first.
      if (target && (!target.onclick || status === "failed")) {
        target.className = `line ${status}`;
        target.onclick = () => row.focus({ preventScroll: true });
      }
    }
  }
  checkPane.addEventListener("keydown", (event) => moveFocus(event, [...checkPane.children], current));
  select(checkPane.querySelector(".failed") ?? checkPane.firstChild);
}

function numbered(line, text) {
  return withAttributes(element("div", "line", element("span", "", text)), { "data-number": line });
}

function fillInput(pane, lines, lineCount) {
  const rows = new Map();
  let previous = 0;
  const gapBefore = (line) => {
    if (line > previous + 1) pane.append(element("div", "gap", `${number(line - previous - 1)} left out`));
    previous = line;
  };
  for (const [line, text] of lines) {
    gapBefore(line);
    rows.set(line, pane.appendChild(numbered(line, text)));
  }
  gapBefore(lineCount + 1);
  return rows;
}

function highlight(row, inputRows, isOn) {
  row.classList.toggle("current", isOn);
  withAttributes(row, { "aria-selected": isOn, tabindex: isOn ? 0 : -1 });
  for (const [line, start, end] of row.check.links.filter(([line]) => inputRows.has(line))) {
    const target = inputRows.get(line);
    const characters = [...target.textContent]; // The offsets count code points.
    const slice = (from, to) => characters.slice(from, to).join("");
    const middle = isOn && start < end ? element("mark", row.check.status, slice(start, end)) : slice(start, end);
    target.firstChild.replaceChildren(slice(0, start), middle, slice(end));
    target.classList.toggle("current", isOn);
  }
}

function describe({ status, links, captures }, inputRows) {
  const lines = [...new Set(links.map(([line]) => line + (inputRows.has(line) ? "" : " (left out)")))].join(", ");
  const sentences = {
    passed: lines ? `Matched input line ${lines}.` : "Passed: nothing matched it.",
    failed: lines ? `Failed: see input line ${lines}.` : "Failed.",
    skipped: "Not tried, after an earlier failure.",
  };
  return sentences[status] + (captures.length ? ` Bound ${captures.join(", ")}.` : "");
}

function scrollTo(pane, row) {
  const top = row ? row.offsetTop - pane.scrollTop : 0;
  if (top < 0 || top + (row?.offsetHeight ?? 0) > pane.clientHeight) pane.scrollTop = row.offsetTop - pane.clientHeight / 2;
}

// Keys and the rest

function moveFocus(event, items, from) {
  const index = items.indexOf(from);
  const target = items[{ ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: items.length - 1 }[event.key]];
  if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  target.focus();
}

function switchTheme() {
  const root = document.documentElement;
  const theme = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = theme === "dark" ? "light" : "dark";
}

for (const test of run.tests) {
  test.status = run.statuses[test.status];
  test.words = `${test.name} ${test.reason ?? ""}`.toLowerCase();
}
byId("theme").addEventListener("click", switchTheme);
byId("search").addEventListener("input", applyFilter);
byId("order").addEventListener("change", applyFilter);
byId("more").addEventListener("click", () => showMore()[0].firstChild.focus());
byId("timeline").addEventListener("click", (event) => event.target.test && reveal(event.target.test));
byId("tests").addEventListener("keydown", (event) => {
  if (event.target.matches(".heading")) moveFocus(event, [...document.querySelectorAll(".heading")], event.target);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  byId("search").focus();
});
byId("workers").hidden = !timed.length;
byId("axis").append(...[0, 1, 2, 3, 4].map((quarter) => element("span", "", duration((span * quarter) / 4))));
showSummary();
applyFilter();
if (matching[0]?.rerun) byId("tests").firstChild.open = true;
