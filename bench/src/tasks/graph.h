// Reading a SOAP message of schemas/soap, and following each href of its nodes.
#ifndef BENCH_GRAPH_H
#define BENCH_GRAPH_H

#include "task.h"

class GraphTask : public Task {
 public:
  void check(Checker &checker) final;

 protected:
  std::vector<std::string_view> targets_; // the id that was found in each target, in the order of the hrefs
};

#endif
