#include "support/barrier_model.hpp"

#include "support/gl_context.hpp"

#include <cctype>
#include <span>

namespace terracull::test {
namespace {

std::uint64_t get(GLenum parameter, GLint index) {
    GLint64 value = 0;
    glGetInteger64i_v(parameter, index, &value);
    return value;
}

GLint resourceCount(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

GLint property(GLuint program, GLenum interface, GLint index, GLenum which) {
    GLint value = 0;
    glGetProgramResourceiv(program, interface, index, 1, &which, 1, nullptr, &value);
    return value;
}

std::string resourceName(GLuint program, GLenum interface, GLint index) {
    std::array<char, 128> text{};
    glGetProgramResourceName(program, interface, index, text.size(), nullptr, text.data());
    const std::string name = text.data();
    return name.substr(0, name.find_first_of("[."));
}

struct Usage {
    bool reads = false;
    bool writes = false;
};

bool isIdentifier(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

// Shaders share declarations, so a block counts as used only where the source names a member outside them. It is
// written where that is assigned to, or is the first argument of an atomic function or of a macro.
void addUsage(const std::string& source, const std::string& member, Usage& usage) {
    for (std::size_t at = source.find(member); at != std::string::npos; at = source.find(member, at + 1)) {
        std::size_t end = at + member.size();
        if (isIdentifier(source[at - 1]) || source[at - 1] == '.') continue;
        if (source[end] == '[' ? source[end + 1] == ']' : source[end] != '.' || !isIdentifier(source[end + 1]))
            continue;
        for (int depth = 0; depth > 0 || isIdentifier(source[end]) || source[end] == '.' || source[end] == '['; ++end) {
            depth += source.at(end) == '[' ? 1 : source[end] == ']' ? -1 : 0;
        }
        const std::size_t next = source.find_first_not_of(' ', end);
        const std::string operation = source.substr(next, source.find_first_not_of("=+-*|&^<>!", next) - next);
        const bool compares = operation == "==" || operation == "!=" || operation == "<=" || operation == ">=";
        std::size_t callee = at - 1;
        while (source[at - 1] == '(' && isIdentifier(source[callee - 1])) --callee;
        const std::string function = source.substr(callee, at - 1 - callee);
        usage.reads = true;
        usage.writes = usage.writes || (operation.ends_with('=') && !compares) || operation == "++" ||
                       function.starts_with("atomic") || function.find('_') != std::string::npos;
    }
}

Usage usageOf(GLuint program, GLint block, const std::string& source) {
    std::set<std::string> members;
    for (GLint variable = 0; variable < resourceCount(program, GL_BUFFER_VARIABLE); ++variable) {
        if (property(program, GL_BUFFER_VARIABLE, variable, GL_BLOCK_INDEX) != block) continue;
        members.insert(resourceName(program, GL_BUFFER_VARIABLE, variable));
    }
    Usage usage;
    for (const std::string& member : members) addUsage(source, member, usage);
    return usage;
}

std::string inCurrentProgram() {
    std::array<char, 128> label{};
    glGetObjectLabel(GL_PROGRAM, currentInteger(GL_CURRENT_PROGRAM), label.size(), nullptr, label.data());
    return " in program " + std::to_string(currentInteger(GL_CURRENT_PROGRAM)) + " " + label.data();
}

std::string joinSource(const GlCall& call, const GLint* lengths) {
    std::string source;
    for (std::uint32_t i = 0; i < call.word(1); ++i) {
        const char* text = call.pointer<const char*>(2)[i];
        source += lengths != nullptr && lengths[i] >= 0 ? std::string(text, lengths[i]) : std::string(text);
    }
    return source;
}

}  // namespace

void BarrierModel::use(const Access& access) {
    const Memory& used = access.memory;
    for (const auto& [write, barriersSince] : writes_) {
        const Memory& written = write.memory;
        if (written.texture != used.texture || written.name != used.name) continue;
        if (written.end <= used.begin || used.end <= written.begin) continue;
        if (write.through == access.through || (!access.shader.empty() && write.through.ends_with(access.shader)))
            continue;
        bitsNeeded_ |= access.bit;
        if ((barriersSince & access.bit) != 0) continue;
        violations_.insert("no barrier bit " + std::to_string(access.bit) + " from " + write.through + " to " +
                           access.through);
    }
}

bool BarrierModel::declaredWritable(std::uint32_t program, const std::string& declaration) {
    const std::string& source = sources_[program];
    std::size_t at = std::string::npos;
    for (const char next : {' ', ';', '['}) at = std::min(at, source.find(declaration + next));
    if (at == std::string::npos) {
        violations_.insert("the model cannot find the declaration of " + declaration);
        return true;
    }
    const std::size_t line = source.rfind('\n', at) + 1;
    return source.substr(line, at - line).find("readonly") == std::string::npos;
}

void BarrierModel::addBlocks(std::uint32_t program, bool storage, std::vector<Access>& accesses) {
    const GLenum interface = storage ? GL_SHADER_STORAGE_BLOCK : GL_UNIFORM_BLOCK;
    for (GLint block = 0; block < resourceCount(program, interface); ++block) {
        const bool known = storage && sources_.contains(program);
        const Usage usage = known ? usageOf(program, block, sources_[program]) : Usage{.reads = true};
        if (!usage.reads) continue;
        const GLint binding = property(program, interface, block, GL_BUFFER_BINDING);
        const std::uint64_t name = get(storage ? GL_SHADER_STORAGE_BUFFER_BINDING : GL_UNIFORM_BUFFER_BINDING, binding);
        const std::uint64_t begin = get(storage ? GL_SHADER_STORAGE_BUFFER_START : GL_UNIFORM_BUFFER_START, binding);
        const std::uint64_t size = get(storage ? GL_SHADER_STORAGE_BUFFER_SIZE : GL_UNIFORM_BUFFER_SIZE, binding);
        const std::string blockName = resourceName(program, interface, block);

        accesses.push_back({{false, static_cast<GLuint>(name), begin, size == 0 ? UINT64_MAX : begin + size},
                            static_cast<GLbitfield>(storage ? GL_SHADER_STORAGE_BARRIER_BIT : GL_UNIFORM_BARRIER_BIT),
                            blockName,
                            usage.writes && declaredWritable(program, "buffer " + blockName)});
    }
}

void BarrierModel::addTextures(std::uint32_t program, std::vector<Access>& accesses) {
    for (GLint uniform = 0; uniform < resourceCount(program, GL_UNIFORM); ++uniform) {
        const GLint type = property(program, GL_UNIFORM, uniform, GL_TYPE);
        if (type != GL_IMAGE_2D && type != GL_SAMPLER_2D) continue;
        const std::string name = resourceName(program, GL_UNIFORM, uniform);
        for (GLint element = 0; element < property(program, GL_UNIFORM, uniform, GL_ARRAY_SIZE); ++element) {
            GLint unit = 0;
            glGetUniformiv(program, property(program, GL_UNIFORM, uniform, GL_LOCATION) + element, &unit);
            if (type == GL_SAMPLER_2D) {
                const auto texture = static_cast<GLuint>(get(GL_TEXTURE_BINDING_2D, unit));
                accesses.push_back({{true, texture}, GL_TEXTURE_FETCH_BARRIER_BIT, name});
                continue;
            }
            const std::uint64_t level = get(GL_IMAGE_BINDING_LEVEL, unit);
            accesses.push_back({{true, static_cast<GLuint>(get(GL_IMAGE_BINDING_NAME, unit)), level, level + 1},
                                GL_SHADER_IMAGE_ACCESS_BARRIER_BIT,
                                name,
                                declaredWritable(program, "image2D " + name)});
        }
    }
}

void BarrierModel::runProgram(bool compute) {
    const GLuint program = currentInteger(GL_CURRENT_PROGRAM);

    std::vector<Access> accesses;
    addBlocks(program, true, accesses);
    addBlocks(program, false, accesses);
    if (compute) addTextures(program, accesses);
    for (Access& access : accesses) {
        access.through += inCurrentProgram();
        use(access);
        if (access.memory.texture) continue;
        if (!compute) readByDraws_.insert(access.memory.name);
        if (compute && access.writes && readByDraws_.contains(access.memory.name)) {
            violations_.insert("no storage barrier from a draw to " + access.through);
        }
    }
    for (const Access& access : accesses) {
        if (!access.writes || access.memory.name == 0) continue;
        std::erase_if(writes_, [&](const Write& old) {
            return old.access.memory == access.memory && old.access.through == access.through;
        });
        writes_.push_back({access});
    }
}

void BarrierModel::watch(const GlCall& call) {
    if (call.skip) return;
    const std::string name(call.name);
    const auto useBuffer = [&](GLuint buffer, GLbitfield bit, std::uint64_t begin = 0, std::uint64_t size = INT64_MAX) {
        if (name.find("Draw") != std::string::npos) readByDraws_.insert(buffer);
        use({{false, buffer, begin, begin + size}, bit, name});
    };
    const auto& arguments = call.arguments;
    if (name == "glShaderSource") sources_[call.word(0)] = joinSource(call, call.pointer<GLint>(3));
    if (name == "glCreateShaderProgramv") sources_[call.result] = joinSource(call, nullptr);
    if (name == "glAttachShader") sources_[call.word(0)] = sources_[call.word(1)];
    if (name == "glMapNamedBufferRange") mapped_.insert(call.word(0));
    if (name == "glMemoryBarrier") {
        for (Write& write : writes_) write.barriersSince |= call.word(0);
        if ((call.word(0) & GL_SHADER_STORAGE_BARRIER_BIT) != 0) readByDraws_.clear();
    }
    if (name == "glDeleteBuffers" || name == "glDeleteTextures") {
        const bool texture = name == "glDeleteTextures";
        for (const GLuint object : std::span(call.pointer<GLuint>(1), call.word(0))) {
            if (!texture) mapped_.erase(object);
            if (!texture) readByDraws_.erase(object);
            std::erase_if(writes_, [&](const Write& write) {
                return write.access.memory.texture == texture && write.access.memory.name == object;
            });
        }
    }

    constexpr GLbitfield kUpdate = GL_BUFFER_UPDATE_BARRIER_BIT;
    if (name == "glCopyNamedBufferSubData") {
        useBuffer(call.word(0), kUpdate, arguments[2], arguments[4]);
        useBuffer(call.word(1), kUpdate, arguments[3], arguments[4]);
        readByDraws_.erase(call.word(1));
    }
    if (name.ends_with("NamedBufferSubData") && name != "glCopyNamedBufferSubData") {
        const std::size_t offset = name == "glClearNamedBufferSubData" ? 2 : 1;
        useBuffer(call.word(0), kUpdate, arguments[offset], arguments[offset + 1]);
    }
    if (name == "glClearNamedBufferData") useBuffer(call.word(0), kUpdate);
    if (name == "glFenceSync") {
        for (const GLuint buffer : mapped_) useBuffer(buffer, GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
    }
    if (name == "glDispatchComputeIndirect") {
        const Memory counts{false, currentInteger(GL_DISPATCH_INDIRECT_BUFFER_BINDING), arguments[0],
                            arguments[0] + 12};
        use({counts, GL_COMMAND_BARRIER_BIT, name, false, inCurrentProgram()});
    }
    if (name.starts_with("glDispatchCompute")) runProgram(true);
    if (!name.starts_with("glMultiDraw") && !name.starts_with("glDrawElements") && !name.starts_with("glDrawArrays")) {
        return;
    }
    if (name.find("Indirect") != std::string::npos)
        useBuffer(currentInteger(GL_DRAW_INDIRECT_BUFFER_BINDING), GL_COMMAND_BARRIER_BIT);
    if (name.find("Count") != std::string::npos)
        useBuffer(currentInteger(GL_PARAMETER_BUFFER_BINDING), GL_COMMAND_BARRIER_BIT);
    useBuffer(currentInteger(GL_ELEMENT_ARRAY_BUFFER_BINDING), GL_ELEMENT_ARRAY_BARRIER_BIT);
    for (GLuint attribute = 0; attribute < 16; ++attribute) {
        GLint enabled = 0;
        GLint binding = 0;
        glGetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        glGetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_BINDING, &binding);
        if (enabled != 0) useBuffer(get(GL_VERTEX_BINDING_BUFFER, binding), GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    }
    runProgram(false);
}

}  // namespace terracull::test
