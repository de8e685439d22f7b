/** Uniform draws between 0 and 1 from a seed, by Park and Miller's generator. */
export function uniforms(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
