// What leaves with the photos, and what the user should know of that.
import { CloudOff, type LucideIcon, MapPin, Route, Users, XCircle } from 'lucide-react';
import type { ExportSummary } from '../../shared/contract/exports.ts';
import { Checkbox } from '../ui/controls.tsx';
import { countOf, formatBytes, formatNumber } from '../ui/format.ts';
import styles from './Export.module.css';
import type { OptionsProps } from './ExportPicture.tsx';

interface Props extends OptionsProps {
  summary: ExportSummary | undefined;
}

export function ExportContents({ options, onChange, summary }: Props) {
  if (options.format === 'original') {
    const { files = 0, bytes = 0 } = summary?.originals ?? {};
    return (
      <div className={styles.contents}>
        <Checkbox isSelected={options.sidecars} onChange={(sidecars) => onChange({ sidecars })}>
          Include sidecars, with your ratings, tags and corrections
        </Checkbox>
        <p>
          Exact copies with all that they hold: {countOf(files, 'file')}, {formatBytes(bytes)}.
        </p>
      </div>
    );
  }
  return (
    <div className={styles.contents}>
      <Checkbox isSelected={options.place} onChange={(place) => onChange({ place })}>
        Include the place
      </Checkbox>
      <Checkbox isSelected={options.people} onChange={(people) => onChange({ people })}>
        Include people’s names
      </Checkbox>
      <p>Date, rating, keywords, title, caption, creator and copyright always go along.</p>
    </div>
  );
}

type Note = [LucideIcon, string | false];

const are = (count: number) => `${formatNumber(count)} ${count === 1 ? 'is' : 'are'}`;

function originalsNotes({ files, withPosition, withRoute, withNames }: ExportSummary['originals']): Note[] {
  const holders = (count: number) => (files === 1 ? 'This original' : `${formatNumber(count)} of these originals`);
  const position = withPosition === 1 ? 'holds the position where it was' : 'hold the position where they were';
  const videos = files === 1 ? 'This video' : countOf(withRoute, 'video');
  const names = 'may hold people’s names, in the file or its sidecar';
  return [
    [MapPin, withPosition > 0 && `${holders(withPosition)} ${position} taken. Any other size leaves it out.`],
    [Route, withRoute > 0 && `${videos} may hold the camera’s route, in a data track. Any other size leaves it out.`],
    [Users, withNames > 0 && `${holders(withNames)} ${names}. Any other size leaves them out.`],
  ];
}

export function ExportNotes({ options, summary }: Omit<Props, 'onChange'>) {
  if (!summary) return null;
  const { originals, offline, rejected } = summary;
  const notes: Note[] = [
    ...(options.format === 'original' ? originalsNotes(originals) : []),
    [CloudOff, offline > 0 && `${are(offline)} on a drive that is not connected, and will be left out.`],
    [XCircle, rejected > 0 && `${are(rejected)} marked as rejected.`],
  ];
  return (
    <div className={styles.notes} role="status" aria-label="Before you export">
      {notes.map(
        ([Icon, text]) =>
          text && (
            <p key={text}>
              <Icon />
              {text}
            </p>
          ),
      )}
    </div>
  );
}
