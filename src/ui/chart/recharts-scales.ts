// Recharts looks scales up by name, and so would download every one of d3's. The build gives it these instead.
export { scaleBand, scaleLinear, scaleLog, scalePoint, scaleSymlog } from "d3-scale";
