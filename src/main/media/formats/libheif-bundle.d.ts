// The package types only its unbundled build, which has the same interface.
declare module 'libheif-js/libheif-wasm/libheif-bundle.mjs' {
  export { default } from 'libheif-js/libheif-wasm/libheif.js';
}
