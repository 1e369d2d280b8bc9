#include "drivers/doctor/doctor.hpp"

#include "drivers/doctor/diagnosis.hpp"

namespace ocean {

bool may_start_engine(bool for_doctor, bool json) {
  if (!for_doctor && engine_can_load()) return true;
  const Diagnosis diagnosis = diagnose();
  if (!has_problem(diagnosis.verdicts)) return true;
  if (for_doctor) {
    print_once_a_node(stdout, written_out(diagnosis, json));
  } else {
    print_once_a_node(stderr, problems_as_text(diagnosis) + '\n');
  }
  return false;
}

std::string explain_failed_start(const std::string& error, int mpi_ranks) {
  Diagnosis diagnosis = diagnose(mpi_ranks);
  if (!has_problem(diagnosis.verdicts)) diagnosis.verdicts.push_back(unexplained_failure(error));
  return problems_as_text(diagnosis);
}

}  // namespace ocean
