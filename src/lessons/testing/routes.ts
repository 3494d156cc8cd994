import { run } from "../phrases";
import {
  at,
  beta,
  forecast,
  l1,
  l2,
  network,
  problem,
  rate,
  raw,
  remedy,
  renamed,
  show,
  stages,
  standard,
  start,
  threshold,
} from "./moves";

/**
 * For each step: what "Do it for me" leads it to say; near misses, which must not pass; and other ways, which must.
 * Each is a list of moves, and then what the step must say of them. `tells` is in the step's own text.
 */
export const ROUTES = {
  l1: [
    {
      says: /L1 = 1 keeps \d of 81/,
      misses: [
        [l1(0.01), /Go higher/],
        [l1(100), /removes them all/],
      ],
      ways: [[l1(3), /L1 = 3 keeps/]],
    },
    { says: /keeps \d+ of 216 features/, misses: [[l1(1), "open"]], ways: [] },
  ],
  line: [
    {
      says: /After 1 step, J has gone from 97\.3 to 11\.4/,
      misses: [[rate(0.1), at(1), "astray"]],
      ways: [
        [at(5), /After 5 steps/],
        [at(null), /After 2,000 steps/],
      ],
    },
    {
      says: /5\.98 \+ 1\.27·x/,
      misses: [
        [at(1999), "open"],
        [stages(3), at(null), "astray"],
      ],
      ways: [[at(700), at(null), /5\.98/]],
    },
    {
      says: /3\.45 °C on new days/,
      misses: [
        [show({ plot: "line" }), "open"],
        [at(3), show({ set: "validation" }), "rewound"],
      ],
      ways: [[show({ plot: "line", set: "validation" }), /3\.45/]],
    },
  ],
  rates: [
    {
      says: /in 828 epochs/,
      misses: [
        [rate(0.015), "open"],
        [rate(0.034), /Too far/],
        [stages(200_000), "astray"],
      ],
      ways: [[rate("auto"), /at rate 0\.033/]],
    },
    {
      says: /At 0\.0354 it diverges. The edge is at 0\.033/,
      misses: [
        [rate(0.042), /Too high/],
        [rate(0.0336), /still safe/],
        [raw, "astray"],
      ],
      ways: [[rate(0.0339), /At 0\.0339/]],
    },
    {
      says: /best rate is 0\.033/,
      misses: [
        [rate(0.033), /between/],
        [{ runs: [run("adam", "auto", 1000)] }, "astray"],
      ],
      ways: [[rate(5), rate("auto"), /0\.033/]],
    },
  ],
  batches: [
    {
      says: /5,139 updates/,
      answer: "Stochastic",
      misses: [
        [at(2), /Go back to epoch 1/],
        [at(null), /Go back/],
      ],
      ways: [[at(2), at(1), /5,139/]],
    },
    {
      says: /5,139 times/,
      misses: [
        [show({ logTime: false }), "open"],
        [rate(0.01), show({ unit: "updates" }), "astray"],
      ],
      ways: [[show({ gap: true, unit: "updates" }), /coincide/]],
    },
    {
      says: /to 0\.0/,
      misses: [
        [rate(0.0008), /Not yet/],
        [rate(1), /Not yet/],
      ],
      ways: [
        [remedy, /to 0\.0/],
        [{ runs: [run("gd", 0.0001, 200, { batch: 1 })] }, /falls from/],
      ],
    },
  ],
  scaling: [
    {
      says: /0\.0107/,
      misses: [
        [rate(0.006), "open"],
        [rate(0.1), /Too far/],
        [remedy, "astray"],
      ],
      ways: [[rate(0.011), /0\.0107/]],
    },
    {
      says: /condition number 1\).*from 0\.0107 to 1\./,
      misses: [
        [rate(0.005), "open"],
        [standard, problem({ intercept: false }), "astray"],
      ],
      ways: [[remedy, /condition number 1\)/]],
    },
    {
      says: /rate 0\.5 goes 100% of the way/,
      misses: [
        [remedy, /overshoots/],
        [remedy, remedy, /3 steps, not one/],
        [rate(0.4), /falls short/],
      ],
      ways: [
        [rate(0.44), /98\.5%/],
        [rate(0.56), /98\.5%/],
        [rate("auto"), /of the way/],
      ],
    },
  ],
  adagrad: [
    {
      says: /6,100 times/,
      misses: [
        [rate(1e-4, 1), "open"],
        [rate(1e12, 1), /overshoot/],
        [rate(1e-15), "astray"],
      ],
      ways: [
        [rate(0.1, 1), /61,000 times/],
        [rate("auto", 1), /ends at 1[89]/],
      ],
    },
    {
      says: /24\.1 and Adagrad 19/,
      misses: [[rate("auto"), "open"]],
      ways: [[rate("auto", 1), rate("auto"), /24\.1/]],
    },
    {
      says: /Adam ends lowest/,
      answer: "Adam",
      misses: [[at(999), "open"]],
      ways: [[renamed, at(null), /Mine 24\.1/]],
    },
  ],
  momentum: [
    {
      says: /arrives in \d+ epochs.*only at \(-3\.31, 0\).* 5 times/,
      misses: [
        [beta(0.5), /Go higher/],
        [beta(0.99), /Too much/],
        [rate(0.09, 1), "astray"],
        [start(-1, 0), "astray"],
      ],
      ways: [[beta(0.9), /170 epochs.* 10 times/]],
    },
    {
      says: /0\.9 it arrives in 170 epochs/,
      misses: [
        [beta(0.97), /Go lower/],
        [beta(0.8), /creeps/],
      ],
      ways: [[beta(0.92), /At β = 0\.92/]],
    },
    {
      says: /from 0\.0107 to 0\.018/,
      answer: "Save it",
      misses: [
        [beta(0.4), /Go higher/],
        [beta(0.99), /Too much/],
        [rate(0.01), "astray"],
      ],
      ways: [[beta(0.9), /to 0\.020/]],
    },
  ],
  adam: [
    {
      says: /only at \(-4\.32, 0\)/,
      answer: "About halfway",
      misses: [
        [at(199), "open"],
        [rate(2), at(null), "astray"],
      ],
      ways: [[at(20), at(null), /-4\.32/]],
    },
    {
      says: /height 0\.1 against Adagrad’s 0\.93/,
      misses: [[{ runs: [{}, { hidden: false, parameters: { smoothing: 0.99 } }] }, "astray"]],
      ways: [],
    },
    {
      says: /never above 0\.00073, while RMSProp stays near 0\.1\./,
      misses: [
        [beta(0.5), /still hops/],
        [beta(0.99), /Too much/],
        [{ runs: [{}, { optimizer: "momentum" }] }, "astray"],
      ],
      ways: [[beta(0.8), /never above 0\.0034/]],
    },
  ],
  saddles: [
    {
      says: /minimum at \(0, 1\)/,
      answer: "A tiny way",
      misses: [
        [start(1, 0), "open"],
        [rate(0.1), "astray"],
      ],
      ways: [
        [start(-1.7, -0.1), /\(0, -1\)/],
        [remedy, /\(0, 1\)/],
      ],
    },
    {
      says: /the start decides/,
      answer: "About half",
      misses: [[start(-1, 1), show({ endings: true }), "astray"]],
      ways: [[show({ tilted: true, endings: true }), /start decides/]],
    },
    {
      says: /-0\.305 against plain GD’s 0\.294/,
      misses: [
        [beta(0.7), /Go higher/],
        [beta(0.95), /rolls back/],
      ],
      ways: [[beta(0.8), /-0\.305/]],
    },
  ],
  overfitting: [
    {
      says: /above 0\.0136/,
      misses: [
        [rate(0.014), "open"],
        [rate(1e-9), /hardly learns/],
        [forecast({ lags: 2 }), "astray"],
      ],
      ways: [[remedy, /Cured/]],
    },
    {
      says: /validation RMSE 10\.1/,
      misses: [
        [at(19_000), "open"],
        [l2(1), at(null), "astray"],
      ],
      ways: [[at(40), at(null), /10\.1/]],
    },
    {
      says: /from 10\.1 to 6\.16/,
      misses: [
        [l2(1e-4), /RMSE is 10\.\d\. Try another/],
        [l2(1000), /diverges/],
      ],
      ways: [[l2(0.3), /L2 = 0\.3/]],
    },
  ],
  forecast: [
    {
      says: /pm25 \(t−1\): 6\.8 per standard deviation in the least-squares map, and 6\.4/,
      misses: [
        [show({ tab: "data" }), "open"],
        [at(2), show({ tab: "weights" }), "rewound"],
      ],
      ways: [[show({ tab: "data" }), show({ tab: "weights" }), /6\.8/]],
    },
    {
      says: /1,590 validation hours.*only 2\.7% better/,
      misses: [
        [problem({ features: ["pm10", "pm25"] }), "open"],
        [problem({ features: [] }), /feature/],
      ],
      ways: [[problem({ features: [] }), problem({ features: ["pm25"] }), /2\.7%/]],
    },
    {
      says: /worsens to 8\.55/,
      answer: "Grow",
      misses: [
        [forecast({ horizon: 5 }), /5 hours/],
        [forecast({ horizon: 6, lags: 1 }), "astray"],
      ],
      ways: [[forecast({ horizon: 60 }), forecast({ horizon: 6 }), /8\.55/]],
    },
    {
      says: /This time tomorrow: 16 µg\/m³, probably between 9\.15 and 24\.2/,
      answer: "A few times",
      misses: [[show({ outlookSteps: 23 }), "open"]],
      ways: [[show({ outlookSteps: 48 }), /tomorrow/]],
    },
  ],
  curves: [
    {
      says: /new days by 138 °C/,
      answer: "Only its own",
      misses: [
        [problem({ degree: 5 }), /Go higher/],
        [problem({ degree: 8, trainingSize: null }), "astray"],
      ],
      ways: [
        [problem({ degree: 6 }), /29\.4/],
        [problem({ degree: 12 }), /degree 12/],
      ],
    },
    {
      says: /from 138 to 3\./,
      answer: "Rise",
      misses: [[problem({ trainingSize: 30 }), /Give it more/]],
      ways: [
        [problem({ trainingSize: null }), /1,168 days/],
        [problem({ trainingSize: 300 }), /from 138 to 3\.52/],
      ],
    },
    {
      says: /from 138 to [34]\./,
      misses: [
        [l2(1e-8), /Go higher/],
        [l2(100), /too much/],
      ],
      ways: [[l2(0.01), /L2 = 0\.01/]],
    },
  ],
  "yes-or-no": [
    {
      says: /97% of 69 new penguins/,
      answer: "Nearly all",
      misses: [
        [at(999), "open"],
        [problem({ degree: 3 }), at(null), "astray"],
      ],
      ways: [[at(10), at(null), /straight/]],
    },
    {
      says: /warns of 4 of 112/,
      answer: "Hardly any",
      misses: [
        [show({ tab: "weights" }), "open"],
        [show({ tab: "errors", set: "train" }), /back to Validation/],
      ],
      ways: [[threshold(0.2), show({ tab: "errors" }), /threshold of 0\.5, it warns of 4/]],
    },
    {
      says: /catches 62 of 112, and raises 191 false alarms/,
      answer: "Most",
      misses: [
        [threshold(0.15), /Go lower/],
        [threshold(0), /Come back up/],
      ],
      ways: [[threshold(0.08), /At 0\.08/]],
    },
  ],
  "which-one": [
    {
      says: /With 9 weights, it names 9\d% of 69 new penguins/,
      answer: "Straight",
      misses: [
        [problem({ positive: "Adelie" }), "open"],
        [problem({ positive: null, classes: true, degree: 2 }), "astray"],
      ],
      ways: [[problem({ positive: "Gentoo" }), problem({ positive: null, classes: true }), /straight line/]],
    },
    {
      says: /only \d of 11 Chinstraps/,
      answer: "Adelie and Chinstrap",
      misses: [
        [show({ tab: "weights" }), "open"],
        [show({ tab: "errors", set: "train" }), /back to Validation/],
      ],
      ways: [[show({ tab: "weights" }), show({ tab: "errors" }), /of 11 Chinstraps/]],
    },
  ],
  network: [
    {
      says: /bends round them.*against the line’s 0\.22/,
      misses: [
        [network([1], "relu"), /does not clearly/],
        [problem({ degree: 2 }), "astray"],
      ],
      ways: [[network([4, 4], "tanh"), /bends/]],
    },
    {
      says: /against the line’s 0\.22/,
      misses: [
        [network([3], "tanh"), /two units/],
        [network([2], "tanh"), rate(1e-6), /another rate/],
      ],
      ways: [[network([2], "tanh"), rate(0.1), /corner/]],
    },
    {
      says: /scores 4\.\d+, and the line 3\.99/,
      answer: "The line",
      misses: [[at(59), "open"]],
      ways: [[at(7), at(null), /3\.99/]],
    },
  ],
  notebook: [
    { says: /2\.96e-10/, misses: [[rate(1e-10), "open"]], ways: [[rate(1e-8), /2\.96e-10/]] },
    {
      tells: /809,150.*703,824.*662,771.*13\.0/,
      says: /upward after \d epochs.*34 times the limit/,
      misses: [
        [stages(190, 180, 4), "open"],
        [stages(1, 1, 20), /first two stages/],
        [rate(1), "astray"],
      ],
      ways: [[stages(190, 180, 500), /34 times/]],
    },
    {
      says: /13\.0 by hand, 11\.2 with Adagrad.*7\.32/,
      misses: [[{ runs: [{ hidden: true }, { hidden: false }] }, "astray"]],
      ways: [[renamed, { runs: [{}, { hidden: false }] }, /11\.2/]],
    },
    {
      says: /6\.59/,
      misses: [[forecast({ horizon: 3 }), "open"]],
      ways: [[show({ set: "train" }), forecast({ horizon: 1 }), /6\.59/]],
    },
    {
      says: /99 false windows/,
      misses: [[forecast({ acrossGaps: false, lags: 3 }), "astray"]],
      ways: [[renamed, forecast({ acrossGaps: false }), /99/]],
    },
    {
      says: /6\.57/,
      misses: [[standard, "astray"]],
      ways: [[renamed, problem({ intercept: true }), /6\.57/]],
    },
    {
      says: /exact 6\.57/,
      misses: [[{ ...standard, runs: [run("gd", 1e-10, 1000, { init: 0.01 })] }, /Tune/]],
      ways: [[remedy, /exact 6\.57/]],
    },
  ],
  report: [
    {
      says: /15\.44 at 0\.02; diverged/,
      misses: [[show({ logLoss: false }), "open"]],
      ways: [[show({ gap: true, logTime: true }), /15\.44/]],
    },
    {
      says: /same 1,2\d\d held-out examples: 3\.991 with 9 measurements, 4\.365 with pm25 alone/,
      misses: [[problem({ features: ["pm10"] }), "open"]],
      ways: [[rate(0.1), problem({ features: ["pm25"] }), /pm25 alone/]],
    },
    {
      says: /with 9 hours, 4\.008 with 5 hours/,
      misses: [[forecast({ lags: 10 }), "open"]],
      ways: [[forecast({ lags: 2 }), /with 2 hours/]],
    },
    {
      says: /no penalty, [\d.]+ with L2 = 0\.01/,
      misses: [[l2(1), forecast({ lags: 2 }), "astray"]],
      ways: [[l2(1), /with L2 = 1\./]],
    },
    {
      says: /1,000 epochs: [\d.]+ unscaled, at rate [\de.-]+; 15\.\d+ standardised/,
      misses: [[rate(0.001), "astray"]],
      ways: [],
    },
    {
      says: /exact 15\.328069/,
      misses: [[rate(0.03), "open"]],
      ways: [[rate(1), rate("auto"), /15\.328069/]],
    },
  ],
};
