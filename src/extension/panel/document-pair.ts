import { DocumentThread, type DocumentRequest } from "./document-thread";

/**
 * Two threads that take turns. One holds what is on screen, while the other reads the next trace, or the
 * whole of a large one whose start is showing.
 */
export class DocumentPair {
  private current: DocumentThread;
  private spare: DocumentThread;

  constructor(private readonly workerFile: string) {
    this.current = new DocumentThread(workerFile);
    this.spare = new DocumentThread(workerFile);
  }

  open(request: DocumentRequest, mayPreview: boolean): DocumentThread {
    if (this.current.holds(request)) return this.current;
    if (!this.spare.isSpent) this.swap();
    this.current = this.renewed(this.current);
    this.current.load(request, mayPreview);
    this.spare = this.renewed(this.spare);
    return this.current;
  }

  /** Reads the rest of a large trace and runs its rules. Resolves with the thread that then holds it. */
  async complete(request: DocumentRequest): Promise<DocumentThread> {
    const thread = this.current.isPreview ? this.spare : this.current;
    if (thread === this.spare) thread.load(request, false);
    await thread.document.analyse();
    if (thread === this.spare && thread.holds(request)) this.swap();
    return thread;
  }

  /** Gives the thread that is reading it. A large trace is not read ahead. */
  prefetch(request: DocumentRequest): DocumentThread | undefined {
    if (request.isLarge || this.spare.isSpent) return undefined;
    this.spare.load(request, false);
    return this.spare;
  }

  dispose(): void {
    this.current.dispose();
    this.spare.dispose();
  }

  private swap(): void {
    [this.current, this.spare] = [this.spare, this.current];
  }

  /** Ending a thread stops its work on a large trace, and frees the memory, at once. */
  private renewed(thread: DocumentThread): DocumentThread {
    if (!thread.isSpent) return thread;
    thread.dispose();
    return new DocumentThread(this.workerFile);
  }
}
