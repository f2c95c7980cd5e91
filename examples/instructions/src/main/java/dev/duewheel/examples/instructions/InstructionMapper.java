package dev.duewheel.examples.instructions;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface InstructionMapper extends BaseMapper<Instruction> {}
