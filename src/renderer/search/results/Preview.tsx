import type { Match } from '../../../shared/contract/query.ts';
import { usePhoto } from '../../engine/photos.ts';
import { Thumbnail } from '../../grid/Thumbnail.tsx';
import type { Answer } from './answers.ts';
import styles from './Results.module.css';

const PREVIEWED = 5;

function PreviewThumbnail({ match: { id, frameId } }: { match: Match }) {
  return <Thumbnail photo={usePhoto(id)} frameId={frameId} />;
}

/** The best few matches, as a preview of results that are not in view. */
export function Preview({ answer }: { answer: Answer | undefined }) {
  return (
    <div className={styles.preview}>
      {answer?.matches.slice(0, PREVIEWED).map((match) => (
        <span key={match.id}>
          <PreviewThumbnail match={match} />
        </span>
      ))}
    </div>
  );
}
