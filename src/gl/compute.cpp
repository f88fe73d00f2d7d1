#include "gl/compute.hpp"

#include "common/fail.hpp"

#include <algorithm>

namespace terracull::detail {
namespace {

constexpr GLuint kUniformBindings = 3;
constexpr GLuint kComputeStorageBindings = 8;  // All that GL guarantees.
// Section 7.8 also wants a block's buffer to hold its fixed part and one element of its last array.
constexpr std::size_t kDefaultBufferBytes = 4096;

}  // namespace

ComputeDefaults::ComputeDefaults(const Device& gl) : sampler(createObject<Sampler>(gl, gl.CreateSamplers)) {
    for (GLuint i = 0; i < kComputeStorageBindings; ++i)
        buffers.emplace_back(gl, "terracull unused block", kDefaultBufferBytes);
    texture.fit(gl, {.size = {1, 1}}, "terracull unused texture");
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Compute::Compute(const Device& gl, const ComputeDefaults& defaults, const char* label)
    : gl_(gl),
      defaults_(defaults),
      group_(gl, label),
      program_(gl),
      dispatchBuffer_(gl, GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING),
      uniforms_(gl, GL_UNIFORM_BUFFER, 0, kUniformBindings),
      storage_(gl, GL_SHADER_STORAGE_BUFFER, 0, kComputeStorageBindings) {}

void Compute::use(const Program& program, std::initializer_list<Storage> storage,
                  std::initializer_list<Parameter> parameters) {
    const Program::Linked& linked = program.linked();
    if (std::exchange(programInUse_, linked.name) != linked.name) gl_.UseProgram(linked.name);
    const auto givenFor = [&](const Program::Input& input, const auto& given, auto name) -> const auto& {
        const auto found = std::ranges::find(given, input.name, name);
        if (found == given.end()) fail(ErrorCode::ShaderFailed, program.label(), " was given no ", input.name);
        return *found;
    };

    std::array<GLuint, kComputeStorageBindings> whole{};
    std::array<const BufferRange*, kComputeStorageBindings> parts{};
    for (const Program::Input& block : linked.storageBlocks) {
        const BufferRange& range = givenFor(block, storage, &Storage::block).range;
        whole.at(block.place) = range.name != 0 ? range.name : defaults_.buffers[block.place].name();
        if (range.bytes != 0) parts[block.place] = &range;
    }
    if (!linked.storageBlocks.empty()) gl_.BindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, whole.size(), whole.data());
    for (GLuint binding = 0; binding < parts.size(); ++binding) {
        if (parts[binding] != nullptr) bindRange(gl_, GL_SHADER_STORAGE_BUFFER, binding, *parts[binding]);
    }
    for (const Program::Input& parameter : linked.parameters) {
        gl_.Uniform1ui(parameter.place, givenFor(parameter, parameters, &Parameter::uniform).value);
    }
}

void Compute::bindUniforms(std::uint32_t binding, const BufferRange& range) const {
    bindRange(gl_, GL_UNIFORM_BUFFER, binding, range);
}

void Compute::bindTexture(std::uint32_t unit, GlName texture, TextureKind kind) {
    const auto target = static_cast<GLenum>(kind);
    if (!activeTexture_) activeTexture_.emplace(gl_);
    // The plain target is always saved first, and so is restored last, with the host's sampler.
    std::optional<SavedTexture>& plain = plainTextures_.at(unit);
    if (!plain) plain.emplace(gl_, unit, GL_TEXTURE_2D);
    if (kind != TextureKind::Plain) otherTexture_.emplace(gl_, unit, target);
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.BindTexture(target, texture != 0 ? texture : defaults_.texture.name());
    gl_.BindSampler(unit, defaults_.sampler.name());
}

void Compute::bindImage(const Texture& texture, TextureFormat as) {
    if (!image_) image_.emplace(gl_);
    gl_.BindImageTexture(0, texture.name(), 0, GL_FALSE, 0, GL_READ_WRITE, static_cast<GLenum>(as));
}

void Compute::beforeDispatch() {
    if (barrierDue_ != 0) gl_.MemoryBarrier(std::exchange(barrierDue_, 0));
    hasDispatched_ = true;
}

void Compute::dispatch(std::size_t x, std::size_t y) {
    const std::size_t most = gl_.driver.maxWorkGroups;
    beforeDispatch();
    gl_.DispatchCompute(static_cast<GLuint>(std::min(x, most)), static_cast<GLuint>(std::min(y, most)), 1);
}

void Compute::dispatchIndirect(const Buffer& counts, std::size_t offsetBytes) {
    if (std::exchange(countsInUse_, counts.name()) != counts.name()) {
        gl_.BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, counts.name());
    }
    beforeDispatch();
    gl_.DispatchComputeIndirect(static_cast<GLintptr>(offsetBytes));
}

void Compute::barrier() {
    if (hasDispatched_) barrierDue_ |= GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT;
}

void Compute::imageBarrier() {
    if (hasDispatched_) barrierDue_ |= GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
}

void Compute::attachmentBarrier() const {
    if (gl_.driver.flushBeforeReadingDepth) gl_.Flush();
    gl_.TextureBarrier();
}

void Compute::finish() {
    if (!std::exchange(hasDispatched_, false)) return;
    barrierDue_ = 0;
    // Draws take commands, storage, indices and attributes from what was written. Copies take counters from it, and
    // upload over it. The host may look at an image, and the next frame stores to images that this one has read.
    gl_.MemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                      GL_ELEMENT_ARRAY_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                      GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    if (gl_.driver.flushAfterDispatches) gl_.Flush();
}

}  // namespace terracull::detail
