// Draws each .chart from the Plotly figure that it holds as JSON.

// Plotly's toolbar has a button that uploads the chart, and students' results must stay here.
const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true };

for (const chart of document.querySelectorAll(".chart")) {
  const { data, layout } = JSON.parse(chart.querySelector("script").textContent);
  Plotly.newPlot(chart, data, layout, CONFIG);
}
