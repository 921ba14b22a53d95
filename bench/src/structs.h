// Reads every field of each workload's structs into the text of a Transcript.
#ifndef BENCH_STRUCTS_H
#define BENCH_STRUCTS_H

#include <string>

#include "parsers.h"

std::string transcribe(const orders_objects_Orders &root);
std::string transcribe(const payments_objects_Payments &root);
std::string transcribe(const track_objects_Track &root);
std::string transcribe(const mesh_objects_Mesh &root);
std::string transcribe(const doubles_objects_Doubles &root);
std::string transcribe(const articles_objects_Articles &root);
std::string transcribe(const blobs_objects_Blobs &root);

#endif
