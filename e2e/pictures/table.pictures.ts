import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

test("table", async ({ write, launch }) => {
  const stations = ["Davos", "Genève", "Lugano", "Säntis", "Zürich"];
  const rows = Array.from({ length: 5000 }, (_, row) => {
    const time = new Date(Date.UTC(2024, 0, 1, Math.floor(row / 5)))
      .toISOString()
      .slice(0, 16)
      .replace("T", " ");
    const [warmth, rain] = [
      4 * Math.sin(row / 19) + 3 * Math.cos(row * 1.26),
      Math.max(0, 3 * Math.sin(row * 0.7)),
    ];
    const sky = rain > 1 ? (warmth < 0 ? "snow" : "rain") : "overcast";
    return [
      time,
      stations[row % 5],
      ...[warmth, rain].map((value) => value.toFixed(1).replace(".", ",")),
      sky,
    ].join(";");
  });
  const kindling = await launch(
    write("weather/readings.csv", `time;station;temperature;precipitation;sky\n${rows.join("\n")}\n`),
  );
  await resize(kindling, ...SIZE);
  await expect(kindling.page.getByRole("gridcell").first()).toBeVisible();
  await kindling.button("Options").click();
  await save(kindling, "table");
});
