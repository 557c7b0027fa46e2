/**
 * Carries arguments into the long routines of the portable maths, and results out. A fraction that is passed to or from
 * a function too long to inline is boxed on the heap, so each has a short wrapper that goes through here. Nothing is
 * kept between calls.
 */
export const cell = /* @__PURE__ */ new Float64Array(2);
