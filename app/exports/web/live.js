// Follows a fight: the server sends a whole scene whenever the players' view changes.

const RETRY_MS = 1000;
// The server shows that it is alive every 15 seconds: see audience.py.
const SILENCE_MS = 35000;
const SMALLEST_SCALE = 0.5;
// A screen that is laid out as a TV. The style sheet has the same query.
const television = matchMedia("(min-width: 900px) and (orientation: landscape)");

let scene = null;
let source = null;
let timer = null;
let lastHeard = null;
// It is kept in the address, so that it outlasts a reload.
let myHero = new URLSearchParams(location.hash.slice(1)).get("hero") || "";
let myTurn = "";

function drawPicker() {
  const names = scene.rows.filter((row) => row.side === "party").map((row) => row.name);
  const picker = byId("hero");
  const listed = [...picker.options].slice(1).map((option) => option.value);
  // Making the list again would close it under a player's finger.
  if (!picker.options.length || JSON.stringify(listed) !== JSON.stringify(names)) {
    picker.replaceChildren(new Option("nobody", ""), ...names.map((name) => new Option(name, name)));
  }
  picker.value = names.includes(myHero) ? myHero : "";
  byId("picker").hidden = !names.length;
}

function callMyHero() {
  const mine = scene.rows.find((row) => row.side === "party" && row.name === myHero);
  const turn = mine && (mine.turn === "now" || mine.turn === "next") ? mine.turn : "";
  if (turn === "now") byId("acting").textContent = `Your turn, ${myHero}!`;
  if (turn === "next") byId("next").prepend(element("b", "", scene.next.length > 1 ? "You may go next. " : "You are next. "));
  if (turn && turn !== myTurn && navigator.vibrate) navigator.vibrate(200);
  byId("turn").className = turn ? "my-" + turn : "";
  document.title = turn === "now" ? "Your turn!" : scene.title || "Fracas";
  myTurn = turn;
}

// Nobody can scroll a TV, so there the letters shrink until everyone is in view.
function fitTelevision() {
  const overflows = (id) => byId(id).scrollHeight > byId(id).clientHeight + 1;
  for (let scale = 1; scale >= SMALLEST_SCALE; scale -= 0.05) {
    document.documentElement.style.setProperty("--scale", scale);
    if (!television.matches || !(overflows("party") || overflows("others"))) break;
  }
  byId("log").scrollTop = byId("log").scrollHeight;
}

function draw() {
  if (!scene) return;
  drawScene(scene, myHero);
  drawPicker();
  callMyHero();
  fitTelevision();
}

function reconnectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

function showStale(text) {
  byId("stale").textContent = text;
  byId("stale").hidden = !text;
  document.body.classList.toggle("stale", Boolean(text));
}

function heard() {
  lastHeard = new Date();
  showStale("");
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

function lost() {
  const wasRefused = source.readyState === EventSource.CLOSED;
  source.close();
  const since = lastHeard ? ` since ${lastHeard.toLocaleTimeString([], { timeStyle: "short" })}` : "";
  const advice = wasRefused ? "If this lasts, ask the GM for the address again." : "Reconnecting…";
  showStale(`Out of date: no word from the GM${since}. ${advice}`);
  reconnectIn(RETRY_MS);
}

function connect() {
  if (source) source.close();
  source = new EventSource("events");
  source.onerror = lost;
  source.addEventListener("alive", heard);
  source.onmessage = (message) => {
    heard();
    scene = JSON.parse(message.data);
    draw();
  };
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

byId("hero").onchange = () => {
  myHero = byId("hero").value;
  history.replaceState(null, "", "#" + new URLSearchParams({ hero: myHero }));
  draw();
};
// A phone that wakes may hold a connection that died in its sleep.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("resize", fitTelevision);
document.documentElement.classList.add("live");
byId("acting").textContent = "Waiting for a fight";
connect();
