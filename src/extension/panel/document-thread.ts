import { Worker } from "node:worker_threads";
import { createBirpc, type BirpcReturn } from "birpc";
import type { DocumentService, TraceSource } from "../../core/view/document-service";

export interface DocumentRequest {
  source: TraceSource;
  /** Changes whenever reading the source again could give something else. */
  version: string;
  /** A large trace is painted before all of it is read, and is neither prefetched nor kept. */
  isLarge: boolean;
  /** Set for a task's trace that is too large to hold twice: the stamp under which the index takes its scan. */
  sharedAs?: string;
}

/** A worker thread that holds one trace. If it stops, every pending call rejects. */
export class DocumentThread {
  readonly document: BirpcReturn<DocumentService>;
  /** Whether it holds only the start of its trace. */
  isPreview = false;
  private held: DocumentRequest | undefined;
  private readonly worker: Worker;

  constructor(workerFile: string) {
    this.worker = new Worker(workerFile);
    this.document = createBirpc<DocumentService>(
      {},
      {
        post: (message) => this.worker.postMessage(message),
        on: (receive) => this.worker.on("message", receive),
        timeout: -1,
      },
    );
    this.worker.on("error", (error) => this.document.$close(error));
    this.worker.on("exit", () =>
      this.document.$close(new Error("The thread that read this trace has stopped.")),
    );
  }

  /** Whether it has stopped, or is taken up by the whole of a large trace. */
  get isSpent(): boolean {
    return this.document.$closed || (this.held?.isLarge === true && !this.isPreview);
  }

  holds({ version }: DocumentRequest): boolean {
    return this.held?.version === version && !this.document.$closed;
  }

  /** Calls are answered in order, so later ones need not wait for this, and they report its failure. */
  load(request: DocumentRequest, mayPreview: boolean): void {
    if (this.holds(request) && (mayPreview || !this.isPreview)) return;
    this.held = request;
    this.isPreview = false;
    this.document.open(request.source, { mayPreview: mayPreview && request.isLarge }).then(
      (isPreview) => (this.isPreview = isPreview && this.held === request),
      () => undefined,
    );
    if (!request.isLarge) this.document.analyse().catch(() => undefined);
  }

  dispose(): void {
    void this.worker.terminate();
  }
}
