// Draws each .chart from the Plotly figure that it holds as JSON.

// Plotly's toolbar has a button that uploads the chart, and students' results must stay here.
const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true };

for (const chart of document.querySelectorAll(".chart")) {
  const { data, layout } = JSON.parse(chart.querySelector("script").textContent);
  Plotly.newPlot(chart, data, layout, CONFIG);
  chart.on("plotly_click", ({ points: [point] }) => point.customdata && location.assign(point.customdata));
  chart.on("plotly_hover", () => chart.classList.add("pointed"));
  chart.on("plotly_unhover", () => chart.classList.remove("pointed"));
}

// Paper is narrower than the window that a chart was drawn for.
matchMedia("print").addEventListener("change", () => document.querySelectorAll(".chart").forEach((chart) => Plotly.relayout(chart, { autosize: true })));
