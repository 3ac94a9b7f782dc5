import { Folder } from 'lucide-react';
import type { IngestChoices, IngestPreview } from '../../shared/contract/ingest.ts';
import { chooseFolder } from '../folders/actions.tsx';
import { Button } from '../ui/Button.tsx';
import { Checkbox, Field, TextField } from '../ui/controls.tsx';
import { baseName, formatBytes } from '../ui/format.ts';
import styles from './Import.module.css';

interface FolderProps {
  label: string;
  path: string;
  note?: string;
  problem?: string;
  onPress(): void;
}

function FolderButton({ label, path, note, problem, onPress }: FolderProps) {
  return (
    <div className={styles.folder} title={path}>
      <Button icon={Folder} className={styles.path} aria-label={`${label}: ${path}`} onPress={onPress}>
        <span>{baseName(path)}</span>
      </Button>
      {problem ? <p role="alert">{problem}</p> : note && <small>{note}</small>}
    </div>
  );
}

interface Props {
  choices: IngestChoices;
  preview?: IngestPreview;
  onChange(change: Partial<IngestChoices>): void;
  tags: string;
  tagProblem?: string;
  onTagsChange(tags: string): void;
}

export function ChoiceFields({ choices, preview, onChange, tags, tagProblem, onTagsChange }: Props) {
  const { to, pattern, rename, secondCopy } = choices;
  const { problems = {}, examples = [], freeBytes } = preview ?? {};

  async function choose(field: 'to' | 'secondCopy', title: string) {
    const path = await chooseFolder(title, 'Use this folder', undefined, { start: choices[field], canMake: true });
    if (path) onChange({ [field]: path });
  }
  const chooseSecond = () => choose('secondCopy', 'Where does the second copy go?');

  return (
    <div className={styles.choices}>
      <Field label="Copy to">
        <FolderButton
          label="Copy to"
          path={to}
          note={freeBytes === undefined ? undefined : `${formatBytes(freeBytes)} free`}
          problem={problems.to}
          onPress={() => choose('to', 'Where do the photos go?')}
        />
      </Field>
      <TextField
        label="Folders"
        value={pattern}
        onChange={(text) => onChange({ pattern: text })}
        hint="Use {year}, {month}, {day} and {date}."
        error={problems.pattern}
      />
      <TextField
        label="Rename to"
        placeholder="Keep the names"
        value={rename ?? ''}
        onChange={(text) => onChange({ rename: text || undefined })}
        hint="Use {date}, {time}, {name} and {n}."
        error={problems.rename}
      />
      {examples.length > 0 && (
        <output className={styles.examples} aria-label="Preview">
          {[...new Set(examples)].map((path) => (
            <span key={path}>{path}</span>
          ))}
          <small>A name that is taken gets a number.</small>
        </output>
      )}
      <TextField
        label="Tags"
        placeholder="Holidays, Places/Rome"
        value={tags}
        onChange={onTagsChange}
        error={tagProblem}
      />
      <Checkbox
        isSelected={secondCopy !== undefined}
        onChange={(isOn) => (isOn ? chooseSecond() : onChange({ secondCopy: undefined }))}
      >
        Make a second copy
      </Checkbox>
      {secondCopy && (
        <FolderButton label="Second copy" path={secondCopy} problem={problems.secondCopy} onPress={chooseSecond} />
      )}
    </div>
  );
}
