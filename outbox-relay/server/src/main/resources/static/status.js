// Keeps the status page live: its chart from the relay's samples, and its tables from the page itself.
const REFRESH_MILLIS = 2500;
const holder = document.getElementById("chart");
const size = () => ({ width: holder.clientWidth, height: 240 });
const fromZero = (plot, least, most) => [0, Math.max(1, most * 1.1)];
const chart = new uPlot({
  ...size(),
  tzDate: seconds => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
  scales: { rate: { range: fromZero }, lag: { range: fromZero } },
  series: [
    { label: "UTC" },
    { label: "Events a second", scale: "rate", stroke: "#1f5fbf", fill: "#1f5fbf22", width: 2 },
    { label: "Lag in seconds", scale: "lag", stroke: "#b4500f", width: 2 },
  ],
  axes: [
    { space: 90 },
    { scale: "rate", stroke: "#1f5fbf", size: 70 },
    { scale: "lag", stroke: "#b4500f", side: 1, grid: { show: false } },
  ],
}, [[], [], []], holder);
addEventListener("resize", () => chart.setSize(size()));

async function get(url) {
  const response = await fetch(url);
  if (response.status === 401 || response.redirected) location.reload();
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response;
}

async function refreshChart() {
  const samples = await (await get(holder.dataset.samples)).json();
  const later = samples.slice(1);
  const rate = (now, i) => Math.round(
    1000 * (now.published - samples[i].published) / (now.epochMillis - samples[i].epochMillis));
  chart.setData([later.map(s => s.epochMillis / 1000), later.map(rate), later.map(s => s.lagSeconds)]);
  holder.dataset.points = later.length;
}

async function refreshTables() {
  const page = new DOMParser().parseFromString(await (await get(location.href)).text(), "text/html");
  for (const id of ["summary", "tables"]) document.getElementById(id).replaceWith(page.getElementById(id));
}

async function refresh() {
  try {
    await refreshChart();
    if (!document.hidden) await refreshTables();
  } catch (failure) {
    const banner = document.createElement("p");
    banner.className = "banner FINDINGS";
    banner.textContent = `This relay does not answer (${failure.message}). What follows is out of date.`;
    document.getElementById("summary").replaceChildren(banner);
  }
  setTimeout(refresh, REFRESH_MILLIS);
}

refresh();
