export { MAX_CONDITION } from "../scales";
