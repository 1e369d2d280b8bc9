#pragma once

#include <dlfcn.h>

#include <cstdint>
#include <mutex>

/// NetCDF and the libraries that it has loaded. For the sources of this folder only.
namespace ocean::netcdf {

/// HDF5's `hid_t`.
using Hdf5Id = std::int64_t;

/// A function of the HDF5 or zlib that NetCDF itself uses, or null. Linking them by name could bring in second copies:
/// clusters have several builds of HDF5.
template <class Signature>
Signature* loaded_function(const char* name) {
  return reinterpret_cast<Signature*>(dlsym(RTLD_DEFAULT, name));
}

/// NetCDF is not thread-safe, so every call into it is made under one of these.
class Lock {
 public:
  Lock() : guard_(mutex()) {
    // NetCDF silences HDF5's reports of the errors that it handles, but only on the thread that calls it first.
    static auto* const set_reporter = loaded_function<int(Hdf5Id, void*, void*)>("H5Eset_auto2");
    [[maybe_unused]] thread_local const int silenced = set_reporter != nullptr ? set_reporter(0, nullptr, nullptr) : 0;
  }

 private:
  static std::recursive_mutex& mutex() {
    static std::recursive_mutex shared;
    return shared;
  }

  std::scoped_lock<std::recursive_mutex> guard_;
};

}  // namespace ocean::netcdf
