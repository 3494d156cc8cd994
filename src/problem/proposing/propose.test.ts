import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { planProblem } from "../building/plan";
import {
  DATA,
  hour,
  LONDON,
  noise,
  plane,
  range,
  readPaths,
  readTexts,
  settingsFor,
  tableOf,
  wild,
} from "../testing/datasets";
import { proposeTarget } from "./propose-target";
import { unusedColumns, unusedNotes } from "./unused-columns";

const { a, b, c } = plane(200);
const proposed = async (columns: Parameters<typeof tableOf>[0]) => settingsFor(await tableOf(columns));

test("hourly readings become a forecast of PM2.5", async () => {
  const { target, forecast, features } = settingsFor(await readPaths(LONDON));
  expect([target, forecast?.lags, forecast?.horizon, features.length]).toEqual(["pm25", 9, 1, 9]);
});

test("yearly figures become a table with the year as x", async () => {
  const Population = range(40).map((k) => 3000 + 80 * k + (k % 3));
  for (const step of [1, 10]) {
    const Year = range(40).map((k) => 1700 + step * k);
    expect(await proposed({ Year, Population })).toMatchObject({
      target: "Population",
      features: ["Year"],
      forecast: null,
    });
  }
});

test("a month's name comes with its year", async () => {
  const names = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const year = range(200).map((k) => 1990 + Math.floor(k / 12));
  const month = range(200).map((k) => names[k % 12]);
  expect((await proposed({ year, month, visitors: a })).features).toEqual(["year", "month"]);
});

test("a plain table predicts its last column from the rest", async () => {
  expect(await proposed({ a, b, c })).toMatchObject({ target: "c", features: ["a", "b"], forecast: null });
  expect((await proposed({ a, b, code: range(200).map((k) => k % 3) })).target).toBe("b");
  expect((await proposed({ Price: a, b, c })).target).toBe("Price");
});

test("a lone series is predicted from its own past", async () => {
  expect(await proposed({ a })).toMatchObject({ target: "a", features: ["a"], forecast: { lags: 9 } });
});

test("row numbers, constants and columns that would cost most examples are not proposed", async () => {
  const holed = noise(200, 9).map((value, k) => (k % 6 === 0 ? "" : value));
  const columns = { time: range(200).map(hour), id: range(200), flat: a.map(() => 1), holed, a, b };
  expect((await proposed(columns)).features).toEqual(["a", "b"]);
});

describe("the target", () => {
  /** Unrelated numbers under a header. A name that ends in * holds words, and one in ? holds 0 or 1. */
  function under(header: string) {
    const columns = header.split(",").map((name, seed) => {
      const values = noise(80, seed + 1).map((value) => {
        if (name.endsWith("*")) return value > 0 ? "ash" : "elm";
        return name.endsWith("?") ? Number(value > 0.3) : 50 + 10 * value;
      });
      return [name.replace(/[*?]$/, ""), values];
    });
    return tableOf(Object.fromEntries(columns));
  }

  test.each([
    ["price", "carat,cut*,color*,clarity*,depth,table,price,x,y,z"],
    ["Close", "Open,High,Low,Close,Adj Close,Volume"],
    ["Close/Last", "Close/Last,Volume,Open,High,Low"],
    ["AAPL.Close", "AAPL.Open,AAPL.High,AAPL.Low,AAPL.Close,AAPL.Volume"],
    ["cnt", "season,yr?,holiday?,weathersit,temp,atemp,hum,windspeed,casual,registered,cnt"],
    ["count", "season,holiday?,workingday?,weather,temp,humidity,casual,registered,count"],
    ["Rented Bike Count", "Rented Bike Count,Temperature(°C),Solar Radiation (MJ/m2),Snowfall (cm),Seasons*"],
    ["quality", "fixed acidity,volatile acidity,pH,sulphates,alcohol,quality,color*"],
    ["Survived", "Survived?,Pclass,Sex*,Age,SibSp,Parch,Fare,Embarked*"],
    ["MEDV", "CRIM,ZN,CHAS?,NOX,RM,LSTAT,MEDV,CAT. MEDV?"],
    ["median_house_value", "longitude,latitude,median_income,median_house_value,ocean_proximity*"],
    ["MedHouseVal", "MedHouseVal,MedInc,HouseAge,Latitude,Longitude"],
    ["mpg", "mpg,cylinders,displacement,horsepower,weight,acceleration,model year,origin"],
    ["price", "price,mileage,tax,mpg,engineSize"],
    ["Selling_Price", "Selling_Price,Present_Price,Kms_Driven,Owner"],
    ["SalePrice", "OverallQual,SalePrice,YrSold"],
    ["Concrete compressive strength(MPa)", "Cement,Water,Age (day),Concrete compressive strength(MPa)"],
    ["Rings", "Sex*,Length,Diameter,Whole weight,Shell weight,Rings"],
    ["Y1", "X1,X2,X3,X4,Y1,Y2"],
    ["Heating Load", "Relative Compactness,Glazing Area,Heating Load,Cooling Load"],
    [
      "Y house price of unit area",
      "X1 transaction date,X2 house age,X6 longitude,Y house price of unit area",
    ],
    ["G3", "school*,age,failures,absences,G1,G2,G3"],
    ["tip", "total_bill,tip,sex*,smoker*,size"],
    ["Sales", "Sales,CompPrice,Income,Price,Age"],
    ["Profit", "Sale Price,Sales,Profit,Month Number"],
    ["charges", "age,sex*,bmi,children,smoker*,charges"],
    ["Outcome", "Glucose,BMI,Outcome?,Age"],
    ["Purchased", "Age,EstimatedSalary,Purchased?"],
    ["y", "y,x,x^2"],
    ["second", "first,second"],
    ["PM2.5", "SO2,NO2,PM10,PM2.5,AQI"],
    ["pm2_5", "pm2_5 flag,pm10,pm2_5,co"],
    ["PM₂.₅", "PM₂.₅,CO,O3"],
    ["PM2.5 (hourly)", "Volatile PM2.5,PM2.5 (hourly),Ozone"],
    ["Daily Mean PM2.5 Concentration", "Daily Mean PM2.5 Concentration,DAILY_AQI_VALUE,DAILY_OBS_COUNT"],
    ["Fine dust (PM2.5)", "Fine dust (PM10),Fine dust (PM2.5),Ozone"],
    ["초미세먼지(㎍/㎥)", "미세먼지(㎍/㎥),초미세먼지(㎍/㎥),오존"],
    ["細懸浮微粒", "懸浮微粒,細懸浮微粒,臭氧"],
    ["细颗粒物", "细颗粒物,可吸入颗粒物,臭氧"],
    ["微小粒子状物質", "浮遊粒子状物質,微小粒子状物質,風速"],
    ["ＰＭ２．５", "SPM,ＰＭ２．５,風速"],
    ["MP2.5", "MP10,MP2.5,CO"],
    ["Partículas finas", "Partículas finas,Ozono,CO"],
  ])("is surely %s in %s", async (target, header) => {
    expect(proposeTarget(await under(header))).toMatchObject({ target, isWeak: false });
  });

  test.each([
    ["petal_width", "sepal_length,sepal_width,petal_length,petal_width,species*"],
    ["body_mass_g", "species*,bill_length_mm,flipper_length_mm,body_mass_g,sex*,year"],
    ["area", "X,Y,FFMC,temp,rain,area"],
    ["z", "x,y,z"],
    ["PM_US Post", "PM_Dongsi,PM_US Post,DEWP,Iws"],
    ["ozone", "wind,ozone,SITE_LATITUDE,SITE_LONGITUDE"],
    ["Order Count", "Order Count,Temperature,Sunshine"],
  ])("as a quantity, is perhaps %s in %s", async (target, header) => {
    expect(proposeTarget(await under(header), [], false)).toMatchObject({ target, isWeak: true });
  });

  test.each([
    ["Preis", "city*,quality*,garage*,area,rooms,Preis"],
    ["left", "satisfaction,projects,hours,salary*,left"],
    ["quality", "acidity,alcohol,quality*"],
  ])("is %s in %s: text named like a quantity counts only if it comes last", async (target, header) => {
    expect(proposeTarget(await under(header)).target).toBe(target);
  });

  test("is the last column without a header, though it has few values", async () => {
    const dataset = await readTexts(
      range(200)
        .map((k) => `${a[k]},${b[k]},${3 + (k % 5)}\n`)
        .join(""),
    );
    expect(proposeTarget(dataset)).toEqual({ target: "column 3", evidence: "position", isWeak: true });
  });
});

test("share prices become a forecast of the close", async () => {
  const [Open, High, Low, Close, Volume] = [1, 2, 3, 4, 5].map((seed) => noise(60, seed));
  const dates = range(60).map((k) => hour(24 * k).slice(0, 10));
  expect(await proposed({ Date: dates, Open, High, Low, Close, Volume })).toMatchObject({
    target: "Close",
    forecast: { horizon: 1 },
    missing: "drop",
  });
});

describe("a named target", () => {
  const grade = range(200).map((k) => ["ash", "elm", "oak"][k % 3]);
  const columns = { Alpha: a, b, grade, flat: a.map(() => 1) };

  test("keeps a table's categories, and is spelt as in the file", async () => {
    const settings = settingsFor(await tableOf(columns), { target: " alpha " });
    expect(settings).toMatchObject({ target: "Alpha", features: ["b", "grade"], missing: "fill" });
  });

  test("takes every measurement in a forecast", async () => {
    const settings = settingsFor(await tableOf(columns), { target: "b", forecast: {} });
    expect(settings).toMatchObject({ features: ["Alpha", "b", "flat"], missing: "drop" });
  });

  test("is not its namesake in another case", async () => {
    const dataset = await tableOf({ t: a, T: b, c });
    expect(settingsFor(dataset, { target: "T" }).features).toEqual(["t", "c"]);
    const settings = settingsFor(dataset, { target: "T", features: ["t"] });
    expect(planProblem(dataset, settings).sources.map(({ name }) => name)).toEqual(["t"]);
  });
});

describe("columns that give the target away", () => {
  const sum = a.map((value, k) => value + b[k]);

  test.each<[string, Parameters<typeof tableOf>[0]]>([
    ["its parts", { a, b, y: sum }],
    ["a tiny part", { a, b, y: a.map((value, k) => value + b[k] / 1000) }],
    ["parts with holes", { a: a.map((value, k) => (k % 7 ? value : "")), b, y: sum }],
    [
      "copies in other units",
      { f: a.map((value) => 32 + 1.8 * value), k: a.map((value) => 273.15 + value), y: a },
    ],
    [
      "the same in words",
      { alive: a.map((value) => (value > 0 ? "yes" : "no")), y: a.map((value) => Number(value > 0)) },
    ],
  ])("are left out: %s", async (_, columns) => {
    expect((await proposed({ c, ...columns })).features).toEqual(["c"]);
  });

  test("are found among more columns than rows", async () => {
    const others = Object.fromEntries(range(400).map((k) => [`v${k}`, noise(200, 10 + k)]));
    expect((await proposed({ ...others, a, b, y: sum })).features).toEqual(Object.keys(others));
  });

  test("stay if they are merely close, or are all that there is", async () => {
    const close = sum.map((value, k) => value + noise(200, 8)[k] / 1000);
    expect((await proposed({ a, b, c, y: close })).features).toEqual(["a", "b", "c"]);
    expect((await proposed({ a, b, y: sum })).features).toEqual(["a", "b"]);
    const powers = range(5).map((p) => range(21).map((x) => x ** (p + 1)));
    const y = range(21).map((k) => powers.reduce((total, values) => total + values[k], 1));
    const [x1, x2, x3, x4, x5] = powers;
    expect((await proposed({ y, x1, x2, x3, x4, x5 })).features).toHaveLength(5);
  });
});

describe("every unused column has its reason", () => {
  const reasonsIn = async (columns: Parameters<typeof tableOf>[0], given = {}) => {
    const dataset = await tableOf(columns);
    const reasons = unusedColumns(dataset, settingsFor(dataset, given));
    return Object.fromEntries([...reasons].map(([{ name }, reason]) => [name, reason]));
  };
  const holed = (every: number) => b.map((value, k) => (k % every === 0 ? "" : value));

  test("in a table", async () => {
    const columns = {
      id: range(200),
      name: range(200).map((k) => `person ${String.fromCharCode(97 + (k % 26), 97 + (k >> 4))}`),
      town: range(200).map((k) => `town ${String.fromCharCode(97 + (k % 25))}`),
      flat: a.map(() => 1),
      rare: b.map((value, k) => (k % 3 ? "" : value)),
      holed: holed(3),
      twice: a.map((value) => 2 * value),
      c,
      y: a,
    };
    const reasons = {
      id: "identifier",
      name: "text",
      town: "levels",
      flat: "constant",
      rare: "sparse",
      twice: "leak",
    };
    expect(await reasonsIn(columns)).toEqual(reasons);
    expect(await reasonsIn(columns, { missing: "drop" })).toEqual({ ...reasons, holed: "costly" });
    expect(await reasonsIn(columns, { features: ["holed"] })).toEqual({ ...reasons, c: "unchosen" });
  });

  const cents = (values: number[]) => values.map((value) => Math.round(100 * value) / 100);
  const [net, tax] = [a.map((value) => 30 + 20 * value), b.map((value) => 3 + value)];
  const tens = (values: number[]): number[] => values.map((value) => 10 * Math.round(100 * value));
  test.each([
    [
      "a sum of parts that were each rounded",
      { net: cents(net), tax: cents(tax), c, y: cents(net.map((value, k) => value + tax[k])) },
      { net: "leak", tax: "leak" },
    ],
    [
      "a sum of parts rounded to tens",
      { net: tens(net), tax: tens(tax), c, y: tens(net.map((value, k) => value + tax[k])) },
      { net: "leak", tax: "leak" },
    ],
    [
      "a rounded weighted mean",
      { a, b, c, y: a.map((value, k) => Math.round(50 + 15 * value + 35 * b[k])) },
      { a: "leak", b: "leak" },
    ],
    [
      "a sum with a little noise",
      { net, tax, c, y: cents(net.map((value, k) => value + tax[k] + noise(1, k)[0] / 10)) },
      {},
    ],
    ["a rating", { a, b, y: a.map((value) => Math.round(3 + 2 * value)) }, {}],
    ["Y1 beside Y2", { X1: a, X2: b, Y1: c, Y2: noise(200, 9) }, { Y2: "outcome" }],
    ["one of two targets", { a, target_wet: b, target_dry: c }, { target_wet: "outcome" }],
    ["the last of a numbered row", { v1: a, v2: b, v3: c }, {}],
  ])("for %s", async (_, columns, reasons) => {
    expect(await reasonsIn(columns)).toEqual(reasons);
  });

  test("in a forecast, and past the limit", async () => {
    const sky = range(200).map((k) => (k % 3 ? "sun" : "fog"));
    const many = Object.fromEntries(range(111).map((k) => [`v${k}`, noise(200, 10 + k)]));
    expect(await reasonsIn({ time: range(200).map(hour), sky, ...many, y: a })).toEqual({
      time: "time",
      sky: "category",
      v110: "features",
    });
  });

  test("in a note that names it", async () => {
    const dataset = await tableOf({ a, b, c, y: a.map((value, k) => value - b[k]) });
    expect(unusedNotes(dataset, settingsFor(dataset))).toEqual([
      "“a” and “b” are not features: would give the target away.",
    ]);
  });
});

test("a last column of two answers is the target, unless it says who the row is", async () => {
  const answers = c.map((value) => (value > 0 ? "True" : "False"));
  expect(settingsFor(await tableOf({ a, b, rescued: answers })).target).toBe("rescued");
  expect(settingsFor(await tableOf({ a, b, sex: c.map((value) => (value > 0 ? "m" : "w")) })).target).toBe(
    "b",
  );
});

test("dates of birth are no series to forecast", async () => {
  const born = noise(14, 5).map((value) => hour(24 * Math.round(9000 * value)).slice(0, 10));
  const [team, score] = [range(14).map((k) => (k % 3 ? "red" : "blue")), noise(14, 6)];
  expect(settingsFor(await tableOf({ team, born, score }))).toMatchObject({
    forecast: null,
    features: ["team"],
  });
  expect(settingsFor(await tableOf({ born, score }))).toMatchObject({
    forecast: null,
    derived: [{ part: "trend" }],
  });
});

describe.skipIf(!DATA)("files from the wild", () => {
  const names = DATA
    ? readdirSync(wild("")).filter((name) => /\.(csv|txt|data)$/.test(name) && !/-test\./.test(name))
    : [];
  const targets: Record<string, RegExp> = {
    insurance: /charges/,
    financial: /Profit/,
    ntu: /PM2.5/,
    nist: /^y$/,
  };

  test("each gets a problem that keeps a good share of its rows", async () => {
    for (const name of names) {
      const dataset = await readPaths(wild(name));
      const settings = settingsFor(dataset);
      expect(settings.target, name).toMatch(targets[name.split(/[-.]/)[0]] ?? /./);
      expect(planProblem(dataset, settings).windows.targets.length, name).toBeGreaterThan(
        dataset.table.rowCount / 2,
      );
    }
  });
});
