// Draws a scene, which is one frame of a fight: see scenes.py.
"use strict";

const byId = (id) => document.getElementById(id);
const TURN_WORDS = { now: "acting", next: "next", done: "✓ done" };
// More names than this in the banner would crowd it.
const MOST_NEXT = 6;
// More foes than this are drawn small.
const FEW_FOES = 7;

// Text only ever goes in as text nodes, so a name cannot become markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function sideClass(side) {
  return side === "party" || side === "foes" ? side : "third";
}

function healthBar(share) {
  let level = "low";
  if (share > 50) level = "high";
  else if (share > 25) level = "middle";
  const filled = element("i", level);
  filled.style.width = Math.min(100, share) + "%";
  return element("div", "bar", filled);
}

function card(row, hasMap, isMine) {
  const [health = "", ...resources] = row.numbers;
  const heading = element("div", "heading", element("b", "name", row.name));
  if (hasMap) heading.prepend(element("span", "tag", row.tag));
  const numbers = element("div", "numbers", element("span", "health", health));
  if (row.status !== "up" && row.status !== health) {
    numbers.append(element("span", "status", row.status));
  }
  numbers.append(...resources.map((text) => element("span", "resource", text)));
  const made = element("li", `card ${sideClass(row.side)} ${row.turn}`, heading, healthBar(row.share), numbers);
  for (const effect of row.effects) {
    if (effect.does) made.append(element("p", "effect", element("b", "", effect.name), " ", effect.does));
    else numbers.append(element("b", "effect", effect.name));
  }
  const roomiest = row.side === "party" ? heading : numbers;
  if (row.turn) roomiest.append(element("span", "turn", TURN_WORDS[row.turn]));
  made.classList.toggle("mine", isMine);
  return made;
}

// The fallen share one line for each way of leaving, so that they crowd nobody out.
function fallen(rows) {
  const statuses = [...new Set(rows.map((row) => row.status))];
  return statuses.map((status) => {
    const names = rows.filter((row) => row.status === status).map((row) => row.name);
    return element("li", "fallen", element("b", "", status), " ", names.join(", "));
  });
}

function drawRoster(scene, myHero) {
  const hasMap = Boolean(scene.board);
  const party = scene.rows.filter((row) => row.side === "party");
  party.sort((a, b) => (b.name === myHero) - (a.name === myHero));
  byId("party").replaceChildren(...party.map((row) => card(row, hasMap, row.name === myHero)));
  const others = scene.rows.filter((row) => row.side !== "party");
  const standing = others.filter((row) => !row.gone);
  const gone = others.filter((row) => row.gone);
  byId("others").replaceChildren(...standing.map((row) => card(row, hasMap, false)), ...fallen(gone));
  byId("others").classList.toggle("crowd", standing.length > FEW_FOES);
}

function drawTurn(scene) {
  byId("acting").textContent = scene.active ? scene.active + " acts" : scene.stage;
  const names = scene.next.slice(0, MOST_NEXT);
  if (scene.next.length > MOST_NEXT) names.push(`${scene.next.length - MOST_NEXT} more`);
  byId("next").textContent = names.length ? "Next: " + names.join(", ") : "";
}

function drawStrip(scene) {
  byId("strip").replaceChildren(
    ...scene.counters.map((text) => element("li", "counter", text)),
    ...scene.countdowns.map((text) => element("li", "countdown", text)),
    ...scene.places.map((place, at) => element("li", "place " + placeClass(at), place.caption)),
  );
}

function drawLog(lines) {
  const log = byId("log");
  log.replaceChildren(...lines.map((line) => element("li", line.tone + (line.latest ? " latest" : ""), line.text)));
  log.scrollTop = log.scrollHeight;
}

function drawScene(scene, myHero) {
  byId("title").textContent = scene.title;
  byId("stage").textContent = scene.stage;
  byId("announcement").textContent = scene.announcement || "";
  byId("announcement").hidden = !scene.announcement;
  document.body.classList.toggle("mapped", Boolean(scene.board));
  drawTurn(scene);
  drawStrip(scene);
  drawRoster(scene, myHero);
  drawMap(scene);
  drawLog(scene.lines);
}
