import { usePhoto } from '../../engine/photos.ts';
import { Thumbnail } from '../../grid/Thumbnail.tsx';
import type { Answer } from './answers.ts';
import styles from './Results.module.css';

const PREVIEWED = 5;

function PreviewThumbnail({ id }: { id: number }) {
  return <Thumbnail photo={usePhoto(id)} />;
}

/** The best few matches, as a preview of results that are not in view. */
export function Preview({ answer }: { answer: Answer | undefined }) {
  return (
    <div className={styles.preview}>
      {answer?.ids.slice(0, PREVIEWED).map((id) => (
        <span key={id}>
          <PreviewThumbnail id={id} />
        </span>
      ))}
    </div>
  );
}
