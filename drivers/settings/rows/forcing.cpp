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
    {"surface.runoff", source, "m s-1", "", "Fresh water that is moved from land to the nearest sea, and spread there."},
    {"surface.calving", source, "m s-1", "", "More of the same, for ice that is published apart. It takes no heat to melt."},
    {"surface.runoff_limit", number, "m s-1", "2e-6", "A river is spread until it adds no more than this, and over at "
     "least five cells.", {1e-9, 1}},
    {"surface.balance_fresh_water", flag, "", "false", "Takes the global mean out of the fresh water that crosses the "
     "surface, the atmosphere's and the rivers' included, so that the ocean keeps its volume."},
    {"surface.reference_salinity", number, "g kg-1", "35", "Turns freshwater into that flux of salt.", non_negative},
    {"surface.freezing_point", number, "degC", "none", "Each step ends by warming colder water, at any depth, to this.",
     {}, {"none"}},

    {"atmosphere.enabled", flag, "", "auto", "Fluxes from a prescribed atmosphere, added to those of [surface]; \"auto\" "
     "if any of its settings but the heights differs from its default.", {}, {"auto"}},
    {"atmosphere.eastward_wind", source, "m s-1", "0", "At wind_height."},
    {"atmosphere.northward_wind", source, "m s-1", "0", "At wind_height."},
    {"atmosphere.temperature", source, "degC", "", "Of the air at air_height."},
    {"atmosphere.specific_humidity", source, "kg kg-1", "", "At air_height.", {}, {},
     {"relative_humidity", "dew_point"}},
    {"atmosphere.relative_humidity", source, "1", "", "At air_height, from 0 to 1.", {}, {},
     {"specific_humidity", "dew_point"}},
    {"atmosphere.dew_point", source, "degC", "", "At air_height.", {}, {}, {"specific_humidity", "relative_humidity"}},
    {"atmosphere.pressure", source, "Pa", "101325", "At sea level. It sets the air's density and saturation, and does "
     "not press on the sea."},
    {"atmosphere.shortwave", source, "W m-2", "0", "Downwelling sunlight."},
    {"atmosphere.longwave", source, "W m-2", "", "Downwelling thermal radiation."},
    {"atmosphere.precipitation", source, "kg m-2 s-1", "0", "1 mm a day is 1 / 86400."},
    {"atmosphere.snowfall", source, "kg m-2 s-1", "", "Added to the precipitation, where that is rain alone. It takes no "
     "heat to melt."},
    {"atmosphere.wind_height", number, "m", "auto", "Height of the wind; \"auto\" is its file's, or else 10.", {1, 100},
     {"auto"}},
    {"atmosphere.air_height", number, "m", "auto", "Height of the temperature and the humidity; \"auto\" is their "
     "files', or else 2.", {1, 100}, {"auto"}},
    {"atmosphere.albedo", number, "", "0.066", "The share of sunlight that the sea reflects.", {0, 1}},
    {"atmosphere.emissivity", number, "", "0.97", "Of the sea, for thermal radiation.", {0, 1}},
    {"atmosphere.red_share", number, "", "0.58", "The share of sunlight that fades over red_depth; the rest fades over "
     "blue_depth.", {0, 1}},
    {"atmosphere.red_depth", number, "m", "0.35", "An e-folding depth.", positive},
    {"atmosphere.blue_depth", number, "m", "23", "An e-folding depth.", positive},

    {"initial.state", choice, "", "rest", "A built-in state, made on the device, for the fields that are given no other. "
     "\"rest\" is all zeros.", {}, {"rest", "simple", "baroclinic", "earth_like"}},
    {"initial.seed", integer, "", "0", "Seed of its noise, and of that in formulas.", {0, 9e15}},

    {"constants.<name>", number, "", "", "A number that formulas can use by its name."},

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
    {"<source>.file", paths, "", "", "Its file, or files that are one series in time; without any, those of --input that "
     "hold it. Without a variable, one is looked for as --input does."},
    {"<source>.grid_file", path, "", "", "The file with the longitudes and latitudes of its curvilinear grid, if its own "
     "lacks them."},
    {"<source>.units", text, "", "", "Its units, in place of those in the file."},
    {"<source>.positive", choice, "", "", "Which way a surface flux or the bottom is positive, in place of its "
     "standard_name. A stress on the ocean is \"down\".", {}, {"up", "down"}},
    {"<source>.repeat", flag, "", "auto", "Whether its records repeat each year; \"auto\" if its time axis has the "
     "attribute climatology or modulo.", {}, {"auto"}},
    {"<source>.accumulation", duration, "s", "", "The time over which each record is a total, in place of the file's "
     "bounds or the time between records.", positive},
    {"<source>.kind", choice, "", "", "Which temperature or salinity it is, in place of its standard_name. A run with "
     "TEOS-10 converts it.", {}, {"in_situ", "potential", "conservative", "practical", "absolute"}},
    {"<source>.extend_down", flag, "", "false", "Lets an initial field's last level be continued through more than a "
     "fifth of the water."},
  };
}
// clang-format on

}  // namespace ocean
