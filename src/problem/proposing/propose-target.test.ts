import { describe, expect, test } from "vitest";
import { noise, plane, range, readTexts, settingsFor, tableOf } from "../testing/datasets";
import { proposeTarget } from "./propose-target";

const { a, b, c } = plane(200);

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

test("a last column of two answers is the target, unless it says who the row is", async () => {
  const answers = c.map((value) => (value > 0 ? "True" : "False"));
  expect(settingsFor(await tableOf({ a, b, rescued: answers })).target).toBe("rescued");
  expect(settingsFor(await tableOf({ a, b, sex: c.map((value) => (value > 0 ? "m" : "w")) })).target).toBe(
    "b",
  );
});
