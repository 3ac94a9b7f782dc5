import { useState } from 'react';
import type { ExportChoices, ExportSummary } from '../../shared/contract/exports.ts';
import { browsersShow, DEFAULT_EXPORT, EXTENSIONS, type ExportOptions, GALLERY_SIDE } from '../../shared/exporting.ts';
import { expandPattern, patternError } from '../../shared/namePattern.ts';
import { engine } from '../engine/client.ts';
import { useCall } from '../engine/queries.ts';
import { chooseFolder } from '../folders/actions.tsx';
import { Button } from '../ui/Button.tsx';
import { Checkbox, Field, Segmented, TextField } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { isWholePath } from '../ui/format.ts';
import { useCountItems } from '../video/itemCounts.ts';
import styles from './Export.module.css';
import { ExportContents, ExportNotes } from './ExportContents.tsx';
import { ExportPicture, sideError } from './ExportPicture.tsx';
import { ExportPresets } from './ExportPresets.tsx';
import type { ExportSource } from './exportPhotos.tsx';
import { runTask } from './tasks.tsx';

const PACKINGS = [
  { value: 'files', label: 'Files', nameLabel: 'In a subfolder' },
  { value: 'zip', label: 'One ZIP', nameLabel: 'Name of the ZIP' },
  { value: 'gallery', label: 'Web gallery', nameLabel: 'Title of the gallery' },
] as const;

const FOLDER_HINT = 'It is made if need be. Nothing is overwritten: a taken name gets a number.';
const WATCHED_HINT = 'Tessera watches this folder, so the copies will show in your library too.';

function packed(packing: (typeof PACKINGS)[number]['value'], { format }: ExportOptions): Partial<ExportOptions> {
  const change = { zip: packing === 'zip', gallery: packing === 'gallery' };
  return change.gallery && !browsersShow(format) ? { ...change, format: 'jpeg', longSide: GALLERY_SIDE } : change;
}

function exampleOf(
  { pattern, format }: ExportOptions,
  first: NonNullable<ExportSummary['first']>,
  total: number,
): string {
  const dot = first.name.lastIndexOf('.');
  const made = first.kind === 'video' ? 'mp4' : format !== 'original' && EXTENSIONS[format];
  const stem = expandPattern(pattern, { takenAt: first.takenAt, name: first.name.slice(0, dot), n: 1, total });
  return format === 'original' ? stem + first.name.slice(dot) : `${stem}.${made}`;
}

const isInside = (path: string, folder: string) =>
  path.startsWith(folder) && /^($|[/\\])/.test(path.slice(folder.length));

interface Props extends ExportSource {
  ids: number[];
  choices: ExportChoices;
  close(): void;
}

export function ExportDialog({ ids, choices, name: offeredName, keepsOrder = false, coverId, close }: Props) {
  const countItems = useCountItems();
  const [options, setOptions] = useState(choices.options);
  const [typedFolder, setFolder] = useState(choices.folder ?? '');
  const [typedName, setName] = useState<string>();
  const oldestFirst = !keepsOrder;
  const summary = useCall('exports.summary', { ids, oldestFirst }).data;
  const watched = useCall('folders.list', {}).data;
  const onChange = (change: Partial<ExportOptions>) => setOptions((before) => ({ ...before, ...change }));

  const packing = PACKINGS[options.gallery ? 2 : Number(options.zip)];
  const name = typedName ?? (packing.value === 'files' ? '' : (offeredName ?? ''));
  const folder = typedFolder.trim();
  const folderError = folder && !isWholePath(folder) ? 'Write the folder’s whole path, or browse for it.' : undefined;
  const isWatched = !options.zip && watched?.some(({ path }) => isInside(folder, path));
  const namesError = patternError(options.pattern, { folders: true });
  const areOptionsValid = !namesError && !sideError(options);
  const canExport = areOptionsValid && !folderError;

  const browse = (action: string) =>
    chooseFolder('Export to a folder', action, undefined, { start: folder || undefined, canMake: true });

  async function run(): Promise<void> {
    const target = folder || (await browse('Export here'));
    if (!target) return;
    close();
    // A library that is read-only or full can still be exported from.
    engine.call('exports.remember', { folder: target, options }).catch(() => {});
    await runTask('files.export', {
      ids,
      folder: target,
      name: name.trim() || undefined,
      oldestFirst,
      coverId,
      ...options,
    });
  }

  const order = /\{n[:}]/.test(options.pattern) ? (keepsOrder ? ', in the album’s order' : ', oldest first') : '';
  const example = summary?.first && exampleOf(options, summary.first, ids.length) + order;
  return (
    <Dialog
      title={`Export ${countItems(ids)}`}
      size="medium"
      onClose={() => close()}
      onSubmit={() => canExport && run()}
      actions={
        <>
          <Button onPress={() => close()}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={!canExport} autoFocus>
            {folder ? 'Export' : 'Choose a folder…'}
          </Button>
        </>
      }
    >
      <ExportPresets initial={choices.presets} options={options} canSave={areOptionsValid} onChoose={setOptions} />
      <section className={styles.section}>
        <ExportPicture options={options} onChange={onChange} />
        <ExportContents options={options} onChange={onChange} summary={summary} />
        <ExportNotes options={options} summary={summary} />
      </section>
      <section className={styles.section}>
        <Field label="Deliver as">
          <Segmented
            label="Deliver as"
            options={PACKINGS}
            value={packing.value}
            onChange={(value) => onChange(packed(value, options))}
          />
        </Field>
        <div className={styles.columns}>
          <div className={styles.name}>
            <TextField
              label={packing.nameLabel}
              placeholder={packing.value === 'files' ? 'None' : 'Photos'}
              maxLength={200}
              value={name}
              onChange={setName}
            />
            {options.gallery && (
              <Checkbox isSelected={options.zip} onChange={(zip) => onChange({ zip })}>
                Pack it as a ZIP
              </Checkbox>
            )}
          </div>
          <TextField
            label="File names"
            maxLength={200}
            value={options.pattern}
            onChange={(pattern) => onChange({ pattern })}
            hint={
              example && options.pattern !== DEFAULT_EXPORT.pattern ? example : 'Use {name}, {date}, {time} and {n}.'
            }
            error={namesError}
          />
        </div>
        <div className={styles.withButton}>
          <TextField
            label="Folder"
            placeholder="Not chosen yet"
            value={typedFolder}
            onChange={setFolder}
            hint={isWatched ? WATCHED_HINT : FOLDER_HINT}
            error={folderError}
          />
          <Button onPress={async () => setFolder((await browse('Choose')) ?? typedFolder)}>Browse…</Button>
        </div>
      </section>
    </Dialog>
  );
}
