import type { ComponentChildren, JSX } from "preact";
import type { Report } from "../report";
import { type Changes, filtered } from "./address";
import { useApi } from "./api";
import { Loaded } from "./States";

interface ReportViewProps {
  changes?: Changes;
  children: (report: Report) => ComponentChildren;
}

/** The analysis of the threads that pass the filters. */
export function ReportView({ changes, children }: ReportViewProps): JSX.Element {
  return (
    <Loaded answer={useApi<Report>(filtered("/api/report", changes))} waiting="Analysing the threads">
      {children}
    </Loaded>
  );
}
