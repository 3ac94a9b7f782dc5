export function Viewer(_: { ids: readonly number[] }) {
  return null;
}
