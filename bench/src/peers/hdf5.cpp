// HDF5: one contiguous dataset of native doubles, without filters, read into an array that keeps its memory. Each run
// opens and closes the file, which is on disk or an image in memory that is not copied.
#include <hdf5.h>
#include <hdf5_hl.h>

#include "tasks/doubles.h"

namespace {

// Closes its identifier.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(id) { require(id >= 0, "a call of HDF5 fails"); }
  Handle(const Handle &) = delete;
  ~Handle() { H5Idec_ref(id_); }

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

std::string image_of(const std::vector<double> &values) {
  hsize_t count = values.size();
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_fapl_core(access, 1 << 20, false);
  Handle file(H5Fcreate("in memory", H5F_ACC_TRUNC, H5P_DEFAULT, access)), space(H5Screate_simple(1, &count, nullptr));
  Handle set(H5Dcreate2(file, "d", H5T_NATIVE_DOUBLE, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
  H5Dwrite(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  H5Fflush(file, H5F_SCOPE_GLOBAL);
  std::string image(static_cast<std::size_t>(H5Fget_file_image(file, nullptr, 0)), '\0');
  H5Fget_file_image(file, image.data(), image.size());
  return image;
}

class Hdf5 final : public DoublesTask {
 public:
  Hdf5(const Setup &setup, std::string_view document) : DoublesTask(setup) {
    keep(image_of(doubles_in(Reference(document).root())));
  }

  std::size_t bytes() const override { return bytes_.size(); }

 private:
  std::span<const double> read() override {
    Handle file(path_.empty() ? H5LTopen_file_image(bytes_.data(), bytes_.size(), in_place)
                              : H5Fopen(path_.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
    Handle set(H5Dopen2(file, "d", H5P_DEFAULT)), space(H5Dget_space(set));
    values_.resize(static_cast<std::size_t>(H5Sget_simple_extent_npoints(space)));
    if (H5Dread(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values_.data()) < 0) return {};
    return values_;
  }

  static constexpr unsigned in_place = H5LT_FILE_IMAGE_DONT_COPY | H5LT_FILE_IMAGE_DONT_RELEASE;

  std::vector<double> values_;
};

const TaskDriver driver("doubles-hdf5", make_task<Hdf5>);

} // namespace
