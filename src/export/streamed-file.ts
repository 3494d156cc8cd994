/** A file that may be too long to hold: `text` is its start, and the `rest` is made a piece at a time. */
export interface StreamedFile {
  name: string;
  text: string;
  rest?: { header: string; count: number; piece(index: number): string };
}

export const countPieces = ({ rest }: StreamedFile): number => 1 + (rest?.count ?? 0);

export function* piecesOf({ text, rest }: StreamedFile): Generator<string> {
  yield text;
  for (let k = 0; rest && k < rest.count; k++) yield rest.piece(k);
}
