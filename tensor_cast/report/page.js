// Draws the charts of a report, and lets its tables be sorted.
function activate(root) {
  const colour = (name) => getComputedStyle(document.body).getPropertyValue(name);
  const axis = { gridcolor: colour("--line"), zerolinecolor: colour("--soft"), automargin: true, title: { standoff: 10 } };
  const template = {
    layout: {
      font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: colour("--soft") },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      colorway: ["#2563eb", "#f59e0b", "#0d9488", "#8b5cf6", "#0ea5e9", "#65a30d", "#db2777", "#78716c"],
      margin: { l: 10, r: 10, t: 30, b: 10 },
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
      hovermode: "closest",
      xaxis: axis,
      yaxis: axis,
    },
  };

  for (const figure of root.querySelectorAll("figure")) {
    const { data, layout } = JSON.parse(figure.querySelector("script").textContent);
    const config = { responsive: true, displaylogo: false, modeBarButtons: [["toImage", "zoom2d", "pan2d", "autoScale2d"]] };
    Plotly.newPlot(figure.querySelector("div"), data, { template, height: 360, ...layout }, config);
  }

  for (const heading of root.querySelectorAll("th")) {
    heading.onclick = () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const body = heading.closest("table").tBodies[0];
      const sorted = [...body.rows].sort((one, other) => {
        const [a, b] = [one, other].map((row) => row.cells[heading.cellIndex]);
        if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent; // blanks go last
        return sign * (a.dataset.value - b.dataset.value || a.textContent.localeCompare(b.textContent, "en", { numeric: true }));
      });
      body.append(...sorted);
    };
  }
}
