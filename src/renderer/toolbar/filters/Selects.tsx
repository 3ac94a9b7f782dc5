import type { Filter } from '../../../shared/contract/browse.ts';
import type { FilterChoices } from '../../../shared/contract/finding.ts';
import type { Subfolder } from '../../../shared/contract/folders.ts';
import { COLOUR_LABELS } from '../../../shared/corrections.ts';
import { shapes } from '../../../shared/filterParts.ts';
import { flatten } from '../../../shared/trees.ts';
import { useCall } from '../../engine/queries.ts';
import { keyOf } from '../../search/query/groups.ts';
import { Select } from '../../ui/controls.tsx';
import { formatNumber } from '../../ui/format.ts';
import { shapeNames } from '../chips.ts';
import { narrowBy } from '../narrow.ts';
import styles from './Filters.module.css';

/** The first of a list is that of having no such filter. */
type Option = [label: string, part: Filter];

interface Props {
  label: string;
  filter: Filter;
  parts: (keyof Filter)[];
  options: Option[];
  /** What else a choice changes. */
  also?: Filter;
}

function PartSelect({ label, filter, parts, options, also }: Props) {
  const partsOf = (source: Filter): Filter => Object.fromEntries(parts.map((part) => [part, source[part]]));
  const chosen = partsOf(filter);
  const all = options.map(([text, part]) => ({ label: text, value: keyOf(part) }));
  // The command line can ask for what is not offered here, and the other filters may leave none of it.
  if (!all.some(({ value }) => value === keyOf(chosen))) {
    const names = Object.values(chosen).flat();
    all.push({ label: names.filter((name) => typeof name === 'string').join(', ') || 'Other', value: keyOf(chosen) });
  }
  return (
    <Select
      label={label}
      options={all}
      value={keyOf(chosen)}
      onChange={(value) => narrowBy({ ...also, ...partsOf(JSON.parse(value)) })}
    />
  );
}

const counted = (part: 'cameras' | 'lenses', any: string, choices?: FilterChoices): Option[] => [
  [any, {}],
  ...(choices?.[part] ?? []).map(
    ({ name, photos }): Option => [`${name} (${formatNumber(photos)})`, { [part]: [name] }],
  ),
];

function useFolders(): Option[] {
  const roots = useCall('folders.list', {}).data ?? [];
  const folders = roots.flatMap((root) =>
    flatten<Subfolder>([root]).map(
      ({ name, subpath }): Option => [
        '\u2003'.repeat(subpath ? subpath.split('/').length : 0) + name,
        { folder: { id: root.id, subpath } },
      ],
    ),
  );
  return [['Any folder', {}], ...folders];
}

const ANY: Option = ['Any', {}];
const KINDS: Option[] = [ANY, ['Photos', { kind: 'photo' }], ['Videos', { kind: 'video' }]];
const SHAPES: Option[] = [ANY, ...shapes.map((shape): Option => [shapeNames[shape], { shape }])];
const SCREENSHOTS: Option[] = [
  ['Included', {}],
  ['Only these', { screenshot: true }],
  ['Left out', { screenshot: false }],
];
const PLACES: Option[] = [ANY, ['Has a place', { hasPlace: true }], ['No place', { hasPlace: false }]];
const FLAGS: Option[] = [
  ANY,
  ['Picked', { picked: true }],
  ['Rejected', { rejected: true }],
  ['Not rejected', { rejected: false }],
  ['Unflagged', { picked: false, rejected: false }],
];
const LABELS: Option[] = [ANY, ...COLOUR_LABELS.map((label): Option => [label, { label }])];

export function Selects({ filter, choices }: { filter: Filter; choices?: FilterChoices }) {
  const folders = useFolders();
  return (
    <div className={styles.selects}>
      <PartSelect label="Kind" filter={filter} parts={['kind']} options={KINDS} also={{ types: undefined }} />
      <PartSelect label="Shape" filter={filter} parts={['shape']} options={SHAPES} />
      <PartSelect label="Screenshots" filter={filter} parts={['screenshot']} options={SCREENSHOTS} />
      <PartSelect label="Place" filter={filter} parts={['hasPlace']} options={PLACES} />
      <PartSelect label="Flag" filter={filter} parts={['picked', 'rejected']} options={FLAGS} />
      <PartSelect label="Colour label" filter={filter} parts={['label']} options={LABELS} />
      <PartSelect
        label="Camera"
        filter={filter}
        parts={['cameras']}
        options={counted('cameras', 'Any camera', choices)}
      />
      <PartSelect label="Lens" filter={filter} parts={['lenses']} options={counted('lenses', 'Any lens', choices)} />
      <PartSelect label="Folder" filter={filter} parts={['folder']} options={folders} />
    </div>
  );
}
