#include "render/program.hpp"
#include "support/gl_context.hpp"

#include <gtest/gtest.h>
#include <shader_log.hpp>

#include <algorithm>

namespace viewer::test {
namespace {

/// "NAME:LINE" of the first line of one of the viewer's shader files that holds `text`.
std::string placeOf(const std::string& name, const std::string& text) {
    const std::string_view whole = renderShader("forward.frag");
    const std::size_t start = whole.find("//line 1 " + name + "\n");
    const std::string_view before = whole.substr(start, whole.find(text, start) - start);
    return name + ":" + std::to_string(std::ranges::count(before, '\n'));
}

TEST(Program, AnErrorInAnIncludedFileHasItsRealPlace) {
    terracull::test::useSharedContext();
    EXPECT_THROW(makeProgram({.compute = "absent.comp"}), std::runtime_error);
    try {
        // A constant of the wrong type is an error that only the compiler's later passes find.
        makeProgram(
            {.fragment = "forward.frag", .defines = "#define kVerdictBinding kVerdictBinding = vec2(0), kUnused"});
        ADD_FAILURE() << "it compiled";
    } catch (const std::runtime_error& error) {
        const std::string place = placeOf("constants.glsl", "const uint kVerdictBinding");
        EXPECT_NE(std::string(error.what()).find("\n" + place), std::string::npos) << place << '\n' << error.what();
    }
}

TEST(Program, EachVendorsLogIsTracedBack) {
    using terracull::glsl::withRealPlaces;
    const std::string source = "#version 450\n//line 1 part.glsl\na\nb\n//line 7 main.comp\nc\n";
    EXPECT_EQ(withRealPlaces("0:4(9): error: b", source), "part.glsl:2(9): error: b\n");
    EXPECT_EQ(withRealPlaces("0(6) : error C1008: c", source), "main.comp:7 : error C1008: c\n");
    EXPECT_EQ(withRealPlaces("ERROR: 0:3: 'a'\nERROR: 1 error", source), "ERROR: part.glsl:1: 'a'\nERROR: 1 error\n");
    EXPECT_EQ(withRealPlaces("0:99(1): error\n0:\nfailed", source), "0:99(1): error\n0:\nfailed\n");
}

}  // namespace
}  // namespace viewer::test
