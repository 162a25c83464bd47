/** An attached file is downloaded only when it is read. */
export interface Upload {
  name: string;
  size: number;
  read(): Promise<Buffer>;
  /** A front end may offer a smaller copy of a large picture. */
  scaled?: Upload;
}
