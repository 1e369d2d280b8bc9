#include "drivers/settings/rows/rows.hpp"

namespace ocean {

using enum ValueType;

// clang-format off
std::vector<Setting> forcing_rows() {
  return {
    {"surface.stress_x", source, "N m-2", "", "Stress on the ocean, positive eastward."},
    {"surface.stress_y", source, "N m-2", "", "Stress on the ocean, positive northward."},
    {"surface.heat_flux", source, "W m-2", "", "Positive into the ocean: it warms."},
    {"surface.freshwater_flux", source, "m s-1", "", "Positive into the ocean: it freshens. It adds volume with "
     "\"z_star\", and is otherwise a flux of salt."},
    {"surface.reference_salinity", number, "g kg-1", "35", "Turns freshwater into that flux of salt.", non_negative},
    {"surface.freezing_point", number, "degC", "none", "Each step ends by warming colder water, at any depth, to this.",
     {}, {"none"}},

    {"atmosphere.enabled", flag, "", "auto", "Fluxes from a prescribed atmosphere, added to those of [surface]; \"auto\" "
     "if any of its settings differs from its default.", {}, {"auto"}},
    {"atmosphere.eastward_wind", source, "m s-1", "0", "At wind_height."},
    {"atmosphere.northward_wind", source, "m s-1", "0", "At wind_height."},
    {"atmosphere.temperature", source, "degC", "", "Of the air at air_height."},
    {"atmosphere.specific_humidity", source, "kg kg-1", "", "At air_height.", {}, {}, {"relative_humidity"}},
    {"atmosphere.relative_humidity", source, "1", "", "At air_height, from 0 to 1.", {}, {}, {"specific_humidity"}},
    {"atmosphere.pressure", source, "Pa", "101325", "At sea level. It sets the air's density and saturation, and does "
     "not press on the sea."},
    {"atmosphere.shortwave", source, "W m-2", "0", "Downwelling sunlight."},
    {"atmosphere.longwave", source, "W m-2", "", "Downwelling thermal radiation."},
    {"atmosphere.precipitation", source, "kg m-2 s-1", "0", "1 mm a day is 1 / 86400."},
    {"atmosphere.wind_height", number, "m", "10", "Height of the wind.", {1, 100}},
    {"atmosphere.air_height", number, "m", "2", "Height of the temperature and the humidity.", {1, 100}},
    {"atmosphere.albedo", number, "", "0.066", "The share of sunlight that the sea reflects.", {0, 1}},
    {"atmosphere.emissivity", number, "", "0.97", "Of the sea, for thermal radiation.", {0, 1}},
    {"atmosphere.red_share", number, "", "0.58", "The share of sunlight that fades over red_depth; the rest fades over "
     "blue_depth.", {0, 1}},
    {"atmosphere.red_depth", number, "m", "0.35", "An e-folding depth.", positive},
    {"atmosphere.blue_depth", number, "m", "23", "An e-folding depth.", positive},

    {"initial.state", choice, "", "rest", "A built-in state, made on the device, for the fields that are given no other. "
     "\"rest\" is all zeros.", {}, {"rest", "simple", "baroclinic", "earth_like"}},
    {"initial.seed", integer, "", "0", "Seed of its noise, and of that in formulas.", {0, 9e15}},

    {"fields.<field>.initial", source, "[field]", "", "Initial value of u, v, eta or a tracer."},
    {"fields.<field>.forcing", source, "[field] s-1", "", "Added to its tendency."},
    {"fields.<field>.<side>.flux", source, "[field] m s-1", "", "Kinematic flux through a side, positive along the axis: "
     "at the top it leaves the ocean. It adds to those of [surface].", {}, {}, {"value", "gradient"}},
    {"fields.<field>.<side>.value", source, "[field]", "", "Value on that side, which acts through the closures.", {}, {},
     {"flux", "gradient"}},
    {"fields.<field>.<side>.gradient", source, "[field] m-1", "", "Gradient along the axis on that side, likewise.", {},
     {}, {"flux", "value"}},
    {"fields.<field>.relaxation.<name>.rate", number, "s-1", "", "Adds rate * mask * (target - field) to the tendency.",
     non_negative, {}, {"timescale"}},
    {"fields.<field>.relaxation.<name>.timescale", duration, "s", "", "The inverse of the rate.", positive, {}, {"rate"}},
    {"fields.<field>.relaxation.<name>.mask", source, "1", "1", "Where it acts, from 0 to 1: this makes a sponge."},
    {"fields.<field>.relaxation.<name>.target", source, "[field]", "", "What it pulls towards."},
    {"fields.<field>.restoring.target", source, "[field]", "", "What a flux through the surface pulls a tracer's top level "
     "towards."},
    {"fields.<field>.restoring.velocity", number, "m s-1", "", "That flux over the difference: a layer's thickness over "
     "its timescale.", non_negative},
  };
}

std::vector<Setting> source_rows() {
  return {
    {"<source>.variable", text, "", "", "A NetCDF variable that gives the values."},
    {"<source>.file", path, "", "", "Its file; without one, the last --input that holds it."},
    {"<source>.units", text, "", "", "Its units, in place of those in the file."},
    {"<source>.positive", choice, "", "", "Which way a surface flux or the bottom is positive, in place of its "
     "standard_name. A stress on the ocean is \"down\".", {}, {"up", "down"}},
    {"<source>.repeat", flag, "", "auto", "Whether its records repeat each year; \"auto\" if its time axis has the "
     "attribute climatology or modulo.", {}, {"auto"}},
  };
}
// clang-format on

}  // namespace ocean
