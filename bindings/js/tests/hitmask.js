// The package as `make js` builds it. A page finds it at the same place as node does.

export * from "../../../build/js/index.js";
